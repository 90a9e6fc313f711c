// Everything here is drawn at the far plane, in order, from directions in the camera's axes.

vec4 atInfinity(vec3 direction) {
  vec2 zoom = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  return vec4(direction.xy * zoom, -0.999999 * direction.z, -direction.z);
}

vec3 rayThrough(vec2 corner) {
  return vec3(corner / vec2(projectionMatrix[0][0], projectionMatrix[1][1]), -1.0);
}

