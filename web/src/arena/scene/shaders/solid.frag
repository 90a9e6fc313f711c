varying vec3 vPlace;
varying vec3 vNormal;
varying vec3 vLocalM;
flat varying vec4 vPaint;

// The styles, as in solids.ts.
const float PAD = 0.0;
const float BUILDING = 1.0;
const float TOWER = 2.0;

vec3 deck(vec2 at, float pixelM) {
  at = abs(at);
  float letter = min(max(abs(at.x - 3.0) - 0.7, at.y - 4.6), max(at.x - 3.0, at.y - 0.7));
  float ring = min(abs(length(at) - 10.5) - 0.8, 14.3 - max(at.x, at.y));
  vec3 colour = mix(vec3(0.29, 0.3, 0.32), vPaint.rgb, inside(ring, pixelM));
  return mix(colour, vec3(0.96), inside(letter, pixelM));
}

// The share of a pixel that is covered by stripes half a period wide.
float stripes(float atM, float periodM, float pixelM) {
  float edgeM = (abs(fract(atM / periodM) - 0.5) - 0.25) * periodM;
  return mix(inside(edgeM, pixelM), 0.5, smoothstep(0.2, 0.5, pixelM / periodM));
}

void main() {
  vec3 normal = normalize(vNormal);
  float pixelM = length(fwidth(vLocalM)) * 0.7;
  bool isTop = normal.z > 0.5;
  vec3 colour = vPaint.rgb;
  if (vPaint.a == PAD) {
    colour = isTop ? deck(vLocalM.xy, pixelM) : vec3(0.77, 0.75, 0.71);
  } else if (vPaint.a == BUILDING) {
    float window = stripes(vLocalM.z, 4.0, pixelM) * stripes(vLocalM.x + vLocalM.y, 3.0, pixelM);
    colour = isTop ? 0.7 * colour : mix(colour, vec3(0.16, 0.22, 0.3), 0.75 * window);
  } else if (vPaint.a == TOWER) {
    colour = mix(colour, vec3(0.95), 0.7 * stripes(vLocalM.z, 24.0, pixelM));
  }
  vec3 shown = vPaint.a > TOWER ? colour : lit(colour, normal) * sunlight(vPlace);
  gl_FragColor = vec4(hazed(shown, vPlace), 1.0);
}
