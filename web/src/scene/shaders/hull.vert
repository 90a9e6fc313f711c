in vec3 paint;
// Metalness, roughness, how crumpled it is, and the piece that it belongs to.
in vec4 finish;
// Each piece's turn, as a quaternion, and then its shift. Both are nil until a crash.
uniform vec4 uTurns[PIECES];
uniform vec3 uShifts[PIECES];

out vec3 vPoint;
out vec3 vLocal;
out vec3 vNormal;
out vec3 vPaint;
out vec3 vFinish;
out vec3 vSunlight;
out vec3 vSkylight;

vec3 turned(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

void main() {
  int piece = int(finish.w + 0.5);
  vLocal = position;
  vPoint = (modelMatrix * vec4(turned(uTurns[piece], position) + uShifts[piece], 1.0)).xyz;
  vNormal = mat3(modelMatrix) * turned(uTurns[piece], normal);
  vPaint = paint;
  vFinish = finish.xyz;
  vSunlight = sunlightAt(modelMatrix[3].xyz);
  vSkylight = skylightAt(modelMatrix[3].xyz);
  gl_Position = projectionMatrix * viewMatrix * vec4(vPoint, 1.0);
}
