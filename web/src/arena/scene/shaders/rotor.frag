varying vec3 vPlace;
varying vec3 vBodyM;
flat varying vec4 vPaint;
flat varying float vPart;
flat varying float vPhase;

void main() {
  bool isMain = vPart == MAIN_ROTOR;
  vec2 at = isMain ? vBodyM.xy / MAIN_RADIUS_M : (vBodyM.xz - TAIL_HUB_M) / TAIL_RADIUS_M;
  float radius = length(at);
  // The angle by which this point trails the nearest of four blades.
  float behind = mod(vPhase * (isMain ? 1.0 : 1.7) - atan(at.y, at.x), 1.5707963);
  float blade = inside(behind * radius - 0.055, 0.02);
  float blur = (0.1 + 0.42 * exp(-5.0 * behind)) * (1.0 - vPaint.a);
  vec3 colour = mix(vec3(0.12, 0.13, 0.15), vPaint.rgb, step(0.92, radius));
  gl_FragColor = vec4(hazed(colour, vPlace), max(0.85 * blade, blur) * inside(radius - 0.99, 0.02));
}
