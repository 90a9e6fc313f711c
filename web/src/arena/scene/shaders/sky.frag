varying vec3 vWay;

void main() {
  vec3 way = normalize(vWay);
  float sun = smoothstep(0.9993, 0.9998, dot(way, normalize(TO_SUN)));
  gl_FragColor = vec4(skyColour(way) + sun, 1.0);
}
