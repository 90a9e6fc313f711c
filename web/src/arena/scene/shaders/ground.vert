uniform vec2 uPoints;
uniform float uWaterM;
varying vec3 vPlace;
varying vec2 vPicture;

void main() {
  vPlace = (modelMatrix * vec4(position, 1.0)).xyz;
  // The mirrored rim sinks as it fades, or a camera beyond it would see in under the mountains.
  vPlace.z = mix(vPlace.z, min(vPlace.z, uWaterM), smoothstep(0.3, 1.0, beyondEdge(vPlace)));
  // A pixel is centred on each point of the grid, and the picture's first row is the north.
  vPicture = (vec2(position.x, uSizeM - position.y) / uSizeM * (uPoints - 1.0) + 0.5) / uPoints;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}
