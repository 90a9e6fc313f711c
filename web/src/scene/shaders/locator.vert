uniform float uPixelRatio;

void main() {
  gl_PointSize = 26.0 * uPixelRatio;
  gl_Position = (projectionMatrix * viewMatrix * modelMatrix[3]).xyww;
  gl_Position.z = 0.0;
}
