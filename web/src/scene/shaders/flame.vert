// Nested shells about the y axis: x runs round, y along, and z picks the shell, 0 being inmost.

// The radius at the root, the radius at the tip, the length, and the power that bends the flank.
uniform vec4 uShape;

out vec3 vShell;
out vec3 vPoint;
out vec3 vNormal;

void main() {
  float turn = 2.0 * PI * position.x;
  vec3 outwards = vec3(cos(turn), 0.0, sin(turn));
  float flare = pow(position.y + 1e-4, uShape.w);
  float radius = mix(uShape.x, uShape.y * mix(0.12, 1.0, position.z), flare);
  float reach = uShape.z * mix(0.6, 1.0, position.z);
  vShell = position;
  vPoint = (modelMatrix * vec4(outwards * radius - vec3(0.0, position.y * reach, 0.0), 1.0)).xyz;
  float widening = (radius - uShape.x) * uShape.w / ((position.y + 1e-4) * reach);
  vNormal = mat3(modelMatrix) * normalize(outwards + vec3(0.0, widening, 0.0));
  gl_Position = projectionMatrix * viewMatrix * vec4(vPoint, 1.0);
}
