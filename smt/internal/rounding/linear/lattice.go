package linear

import (
	"math"

	"fpverify/smt/internal/rounding/dyadic"
)

// reduceBasis is the LLL algorithm on the columns, with each slab scaled to a width of about 1.
// Floating point only chooses the steps, so an error in it costs time and never truth.
func (p problem) reduceBasis() {
	const lovasz, tolerance, maxSteps = 0.75, 0.51, 10_000
	n := p.unknowns()
	scales := make([]int, len(p.slabs))
	for i, s := range p.slabs {
		scales[i] = -s.Hi.Sub(s.Lo).Len()
	}
	// orthogonal[k] is what is left of column k beside the earlier ones, and norm[k] its square.
	orthogonal, norm, share := make([][]float64, n), make([]float64, n), make([]float64, n)
	for k := range orthogonal {
		orthogonal[k] = make([]float64, len(p.slabs))
	}
	shares := make([][]float64, n)
	project := func(k int) {
		p.Spend(len(p.slabs) * (4 + k) / 4)
		v := orthogonal[k]
		for i, s := range p.slabs {
			v[i] = s.Coef[k].Shift(scales[i]).Float()
		}
		for j := range k {
			share[j] = dot(v, orthogonal[j]) / norm[j]
			for i := range v {
				v[i] -= share[j] * orthogonal[j][i]
			}
		}
		norm[k], shares[k] = dot(v, v), append(shares[k][:0], share[:k]...)
	}
	for k, steps := 0, 0; k < n && steps < maxSteps; steps++ {
		project(k)
		shortened := false
		for j := k - 1; j >= 0; j-- {
			if math.IsNaN(share[j]) || math.IsInf(share[j], 0) {
				return
			}
			if math.Abs(share[j]) > tolerance {
				times := math.Round(share[j])
				p.subtract(k, j, dyadic.FromFloat(times))
				for i, s := range shares[j] {
					share[i] -= times * s
				}
				shortened = true
			}
		}
		switch {
		case shortened: // the digits that cancelled are computed anew
		case k > 0 && norm[k] < (lovasz-share[k-1]*share[k-1])*norm[k-1]:
			p.exchange(k, k-1)
			k--
		default:
			k++
		}
	}
}

func dot(x, y []float64) (sum float64) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}
