// The centre and a phase; heading, pitch, roll and 1 if loaded; the team's colour and 1 if wrecked.
attribute vec4 aPlace;
attribute vec4 aShape;
attribute vec4 aPaint;
attribute float part;
varying vec3 vPlace;
varying vec3 vNormal;
varying vec3 vBodyM;
flat varying vec4 vPaint;
flat varying float vPart;
flat varying float vPhase;

vec2 turned(vec2 way, float angle) {
  return vec2(cos(angle) * way.x - sin(angle) * way.y, sin(angle) * way.x + cos(angle) * way.y);
}

// From x ahead, y to the left and z up.
vec3 toWorld(vec3 way) {
  way.yz = turned(way.yz, aShape.z);
  way.xz = turned(way.xz, aShape.y);
  way.xy = turned(way.xy, 1.5707963 - aShape.x);
  return way;
}

void main() {
  vBodyM = part == CARGO ? position * aShape.w : position;
  vPlace = aPlace.xyz + toWorld(vBodyM);
  vNormal = toWorld(normal);
  vPaint = aPaint;
  vPart = part;
  vPhase = aPlace.w;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}
