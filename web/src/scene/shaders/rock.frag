in vec3 vPoint;
in vec3 vNormal;
in vec3 vAlbedo;
in vec3 vSunlight;
in vec3 vSkylight;

void main() {
  vec3 facet = normalize(cross(dFdx(vPoint), dFdy(vPoint)));
  vec3 normal = normalize(facet + 0.6 * normalize(vNormal));
  vec3 sunlight = vSunlight * max(dot(normal, uSun), 0.0) * unshadowed(vPoint);
  vec3 light = sunlight + vSkylight + 0.25 * uSoil * vSunlight + firelight(vPoint, normal);
  light += nightlight(normal, normalize(uEye));
  gl_FragColor = vec4(develop(vAlbedo * light), 1.0);
}
