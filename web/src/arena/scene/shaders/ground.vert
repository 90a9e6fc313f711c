uniform vec2 uPoints;
varying vec3 vPlace;
varying vec2 vPicture;

void main() {
  vPlace = (modelMatrix * vec4(position, 1.0)).xyz;
  // A pixel is centred on each point of the grid, and the picture's first row is the north.
  vPicture = (vec2(position.x, uSizeM - position.y) / uSizeM * (uPoints - 1.0) + 0.5) / uPoints;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}
