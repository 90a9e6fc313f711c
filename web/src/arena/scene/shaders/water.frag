uniform sampler2D uNoise;
varying vec3 vPlace;

void main() {
  vec2 ripple = texture2D(uNoise, vPlace.xy / vec2(420.0, 190.0) + 0.004 * uTimeS).rg
    + texture2D(uNoise, vPlace.yx / vec2(70.0, 130.0) - 0.006 * uTimeS).gb - 1.0;
  vec3 way = reflect(normalize(vPlace - cameraPosition), normalize(vec3(0.09 * ripple, 1.0)));
  float mirror = 0.1 + 0.75 * pow(1.0 - abs(way.z), 4.0);
  float glint = 0.6 * pow(max(dot(way, normalize(TO_SUN)), 0.0), 180.0);
  vec3 colour = mix(vec3(0.07, 0.27, 0.4), skyColour(way), mirror) + glint;
  gl_FragColor = vec4(hazed(colour * sunlight(vPlace), vPlace), 0.5 + 0.5 * mirror);
}
