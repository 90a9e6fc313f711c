// The mesh is a grid: x runs round the canopy, and y from its vent (0) to its skirt (1) and on
// down the cords (2). The model's y axis points from the lander to the canopy.

// How full it is, how torn, how fallen, and how hard it flutters.
uniform vec4 uCloth;
// The canopy's radius, and the cords' length.
uniform vec2 uSize;
// The ground's plane.
uniform vec4 uFloor;

out vec2 vCloth;
out vec3 vPoint;
out vec3 vNormal;
out vec3 vSunlight;
out vec3 vSkylight;

void main() {
  float full = uCloth.x, torn = uCloth.y, fallen = uCloth.z;
  float turn = 2.0 * PI * position.x, down = min(position.y, 1.0);
  float slack = 1.0 - full + torn;
  float arc = 0.09 + 1.55 * down;
  float gore = abs(sin(0.5 * GORES * turn));
  float ripple = sin(5.0 * turn + 9.0 * uClock + 6.0 * down) + sin(3.0 * turn - 13.0 * uClock);
  float folds = sin(7.0 * turn + 5.0 * down) + sin(4.0 * turn - 9.0 * down);
  float radius = uSize.x * sin(arc) * mix(0.1, 1.0, full) * (1.0 + 0.07 * gore)
    + down * uCloth.w * ripple * (0.04 + 0.3 * slack) + 0.3 * down * fallen * folds;
  float rise = uSize.x * mix(1.5 * (1.0 - down), 0.72 * cos(arc) + 0.04 * gore, full);
  vec3 outwards = vec3(cos(turn), 0.0, sin(turn));
  vec3 local = outwards * radius + vec3(0.0, uSize.y + rise, 0.0);
  local.x += torn * down * 1.5 * sin(2.0 * turn + 7.0 * uClock);
  local *= 1.0 - max(position.y - 1.0, 0.0);

  vPoint = (modelMatrix * vec4(local, 1.0)).xyz;
  // Fallen cloth lies in folds on the ground, and the cords sag down to it.
  float height = dot(uFloor, vec4(vPoint, 1.0));
  float lying = 0.26 + 0.09 * folds + 0.07 * height;
  float pressed = fallen * fallen * (1.0 - pow(max(position.y - 1.0, 0.0), 3.0));
  vPoint += uFloor.xyz * (max(mix(height, lying, pressed), min(lying, 0.3)) - height);
  vec3 puffed = outwards * sin(arc) + vec3(0.0, cos(arc), 0.0)
    + 0.3 * vec3(-outwards.z, 0.0, outwards.x) * sin(GORES * turn);
  vec3 rumpled = uFloor.xyz + 0.6 * sin(vec3(17.0, 23.0, 13.0) * turn + 7.0 * down + folds);
  vNormal = mix(mat3(modelMatrix) * puffed, rumpled, fallen);
  vCloth = position.xy;
  vSunlight = sunlightAt(modelMatrix[3].xyz);
  vSkylight = skylightAt(modelMatrix[3].xyz);
  gl_Position = projectionMatrix * viewMatrix * vec4(vPoint, 1.0);
}
