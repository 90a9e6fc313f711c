uniform float uSoot;

in vec3 vPoint;
in vec3 vLocal;
in vec3 vNormal;
in vec3 vPaint;
in vec3 vFinish;
in vec3 vSunlight;
in vec3 vSkylight;

vec3 scramble(vec3 cell) {
  vec3 p = fract(cell * vec3(0.1031, 0.103, 0.0973));
  p += dot(p, p.yxz + 33.33);
  return fract((p.xxy + p.yxx) * p.zyx) - 0.5;
}

// Two skewed lattices of flat facets pass for creased foil.
vec3 creases(vec3 at) {
  vec3 bent = at + 0.09 * sin(7.0 * at.yzx + 3.0 * at.zxy);
  return scramble(floor(mat3(4.1, 2.9, -2.2, -3.1, 2.4, -3.3, 1.2, 3.6, 5.1) * bent))
    + 0.7 * scramble(floor(mat3(9.0, -5.0, 6.0, 4.0, 6.0, -7.0, -7.0, 8.0, 9.0) * bent));
}

// Ground below and sky above, blurred by roughness.
vec3 surroundings(vec3 direction, vec3 up, float blur) {
  float rise = dot(direction, up);
  vec3 ground = uSoil * (vSunlight * max(dot(up, uSun), 0.0) + vSkylight);
  vec3 sky = vSkylight * (1.5 - 0.8 * max(rise, 0.0)) + 0.045 * vSunlight;
  return mix(ground + 0.3 * NIGHT, sky, ramp(-blur, blur, rise));
}

void main() {
  vec3 up = normalize(uEye + vPoint);
  vec3 view = -normalize(vPoint);
  vec3 smoothNormal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  float fine = ramp(0.16, 0.03, length(fwidth(vLocal)));
  vec3 normal = normalize(smoothNormal + 0.55 * vFinish.z * fine * creases(vLocal));
  float metal = vFinish.x, rough = vFinish.y;
  vec3 paint = vPaint * (1.0 - uSoot * (0.75 + 0.2 * sin(dot(sin(6.0 * vLocal), vec3(2.0)))));

  float facing = max(dot(normal, uSun), 0.0);
  vec3 sunlight = vSunlight * facing * unshadowed(vPoint + 0.05 * smoothNormal);
  float alpha = rough * rough * rough * rough;
  float aligned = max(dot(normal, normalize(view + uSun)), 0.0);
  float lobe = aligned * aligned * (alpha - 1.0) + 1.0;
  float glint = min(0.3 * alpha / (lobe * lobe), 14.0);
  float grazing = pow(1.0 - clamp(dot(normal, view), 0.0, 1.0), 5.0);
  vec3 mirror = mix(mix(vec3(0.04), paint, metal), vec3(1.0), 0.4 * grazing);

  vec3 lamps = 0.35 * firelight(vPoint, normal) + 0.6 * nightlight(normal, up);
  vec3 light = paint * (1.0 - 0.85 * metal) * (sunlight + surroundings(normal, up, 1.0) + lamps)
    + mirror * (glint * sunlight + lamps + 0.8 * surroundings(reflect(-view, normal), up, rough));
  gl_FragColor = vec4(develop(light), 1.0);
}
