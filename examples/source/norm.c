static float square(float x) { return x * x; }

float norm2(const float *v) {
  float sum = 0;
  for (int i = 0; i < 4; i++)
    sum += square(v[i]);
  return sum;
}
