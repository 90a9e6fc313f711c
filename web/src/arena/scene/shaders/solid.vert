// The middle of the top and the heading; width, length and depth; colour and style.
attribute vec4 aPlace;
attribute vec4 aShape;
attribute vec4 aPaint;
varying vec3 vPlace;
varying vec3 vNormal;
varying vec3 vLocalM;
flat varying vec4 vPaint;

void main() {
  mat2 turn = mat2(cos(aPlace.w), -sin(aPlace.w), sin(aPlace.w), cos(aPlace.w));
  vLocalM = position * aShape.xyz;
  vPlace = aPlace.xyz + vec3(turn * vLocalM.xy, vLocalM.z);
  vNormal = vec3(turn * normal.xy, normal.z);
  vPaint = aPaint;
  gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1.0);
}
