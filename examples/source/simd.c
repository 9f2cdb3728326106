typedef float pair __attribute__((vector_size(8), aligned(4), may_alias));

float sum4(const float *v) {
  pair halves = *(const pair *)v + *(const pair *)(v + 2);
  return halves[0] + halves[1];
}
