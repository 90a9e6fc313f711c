uniform sampler2D uNoise;
varying vec3 vWay;

const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);

void main() {
  vec3 way = normalize(vWay);
  float sun = smoothstep(0.9993, 0.9998, dot(way, normalize(TO_SUN)));
  // A layer of cloud that curves down to the horizon, and thins into the haze there.
  vec2 at = 0.016 * way.xy / (abs(way.z) + 0.14) + 0.00004 * uTimeS;
  float depth = 0.0;
  for (float weight = 0.52; weight > 0.05; weight *= 0.52) {
    depth += weight * texture2D(uNoise, at).r;
    at = 2.3 * TURN * at;
  }
  float cover = smoothstep(0.54, 0.7, depth) * smoothstep(0.01, 0.16, way.z);
  vec3 cloud = mix(vec3(0.99), vec3(0.8, 0.83, 0.89), smoothstep(0.64, 0.86, depth));
  gl_FragColor = vec4(mix(skyColour(way) + sun, cloud, 0.9 * cover), 1.0);
}
