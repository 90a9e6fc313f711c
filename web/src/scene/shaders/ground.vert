out vec2 vGrid;
out vec3 vPoint;
out vec3 vSunlight;
out vec3 vSkylight;
out vec4 vHaze;

void main() {
  vGrid = vec2(gl_VertexID % 33, gl_VertexID / 33) / 32.0;
  vPoint = position + modelMatrix[3].xyz;
  float range = length(vPoint);
  vHaze = haze(vPoint / range, range, 1.0, 4);
  vSunlight = sunlightAt(vPoint);
  vSkylight = skylightAt(vPoint);
  gl_Position = projectionMatrix * viewMatrix * vec4(vPoint, 1.0);
}
