varying vec3 vPlace;
varying vec3 vNormal;
varying vec3 vBodyM;
flat varying vec4 vPaint;
flat varying float vPart;

void main() {
  vec3 normal = normalize(vNormal);
  vec3 at = vec3(vBodyM.x, abs(vBodyM.y), vBodyM.z);
  float pixelM = length(fwidth(vBodyM)) * 0.7;
  vec3 colour = vPart == METAL ? vec3(0.2, 0.21, 0.24) : vPaint.rgb;
  if (vPart == CARGO) {
    colour = mix(vec3(0.85, 0.66, 0.38), vec3(0.25), inside(abs(abs(at.x - 0.1) - 0.45) - 0.05, pixelM));
  }
  float glass = 0.0;
  if (vPart == HULL) {
    float belt = abs(at.z + 0.5 + 0.3 * min(at.x, 0.0)) - 0.11;
    colour = mix(colour, vec3(0.97), inside(min(belt, abs(at.x + 4.3) - 0.2), pixelM));
    float screen = max(max(1.72 - at.x, 0.04 - at.y), -0.22 - 0.2 * max(at.x - 2.2, 0.0) - at.z);
    float doors = max(abs(abs(at.x - 0.55) - 0.55) - 0.47, abs(at.z - 0.17) - 0.36);
    glass = inside(min(screen, doors), pixelM);
    colour = mix(colour, vec3(0.05, 0.09, 0.14), glass);
  }
  vec3 way = normalize(vPlace - cameraPosition);
  vec3 mirrored = reflect(way, normal);
  float sheen = (0.04 + 0.2 * glass + 0.3 * pow(1.0 - abs(dot(way, normal)), 3.0)) * smoothstep(-0.1, 0.1, mirrored.z);
  colour = mix(lit(colour, normal), skyColour(mirrored), sheen);
  colour += 0.45 * pow(max(dot(mirrored, normalize(TO_SUN)), 0.0), 40.0);
  gl_FragColor = vec4(hazed(colour * (1.0 - 0.72 * vPaint.a), vPlace), 1.0);
}
