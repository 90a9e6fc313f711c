// A card that faces the camera. Its place, and for an upright one its height; its radius in
// metres, its least radius in pixels, and its style; its colour and opacity.
attribute vec4 aPlace;
attribute vec4 aShape;
attribute vec4 aPaint;
varying vec2 vAt;
flat varying vec4 vPaint;
flat varying float vStyle;

void main() {
  vAt = position.xy;
  vPaint = aPaint;
  vStyle = aShape.z;
  bool isUpright = aPlace.w != 0.0;
  vec3 place = aPlace.xyz + vec3(0.0, 0.0, aPlace.w * (0.5 + 0.5 * position.y));
  vec4 seen = viewMatrix * vec4(place, 1.0);
  float radiusM = max(aShape.x, aShape.y * uPixelRad * abs(seen.z));
  seen.xy += radiusM * (isUpright ? vec2(position.x, 0.0) : position.xy);
  // A beacon is for finding a pad from afar. Close by, it would hide the landing.
  if (aPlace.w > 0.0) vPaint.a *= smoothstep(40.0, 220.0, distance(aPlace.xyz, cameraPosition));
  // Brought forward, so that the ground beside it does not cut it.
  if (!isUpright) seen.xyz *= max(1.0 - 2.0 * radiusM / length(seen.xyz), 0.6);
  gl_Position = projectionMatrix * seen;
}
