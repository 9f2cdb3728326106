float sum4(const float *v) { return v[0] + v[1] + v[2] + v[3]; }
