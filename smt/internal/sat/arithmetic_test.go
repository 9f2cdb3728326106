package sat

// word is an unsigned number, its lowest bit first.
type word []Lit

func newWord(s *Solver, bits int) word {
	w := make(word, bits)
	for i := range w {
		w[i] = s.Var()
	}
	return w
}

func constant(n uint64, bits int) word {
	w := make(word, bits)
	for i := range w {
		w[i] = Lit(n >> i & 1)
	}
	return w
}

func (w word) widen(bits int) word { return append(w[:len(w):len(w)], make(word, bits-len(w))...) }

func (w word) value(s *Solver) (n uint64) {
	for i, l := range w {
		if s.Value(l) {
			n |= 1 << i
		}
	}
	return n
}

func add(s *Solver, x, y word) word {
	sum, carry := make(word, len(x)), False
	for i := range x {
		sum[i], carry = s.Xor(s.Xor(x[i], y[i]), carry), s.Majority(x[i], y[i], carry)
	}
	return sum
}

func multiply(s *Solver, x, y word) word {
	product := make(word, len(x))
	for i := range y {
		row := make(word, len(x))
		for j := i; j < len(x); j++ {
			row[j] = s.And(x[j-i], y[i])
		}
		product = add(s, product, row)
	}
	return product
}

func shiftLeft(s *Solver, x, amount word) word {
	for i, bit := range amount {
		shifted, next := append(make(word, 1<<i), x...), make(word, len(x))
		for j := range x {
			next[j] = s.Ite(bit, shifted[j], x[j])
		}
		x = next
	}
	return x
}

func differ(s *Solver, x, y word) Lit {
	bits := make([]Lit, len(x))
	for i := range x {
		bits[i] = s.Xor(x[i], y[i])
	}
	return s.OrAll(bits)
}

// Each law returns a literal that holds where the law fails, which is nowhere.

func productCommutes(s *Solver, bits int) Lit {
	x, y := newWord(s, bits), newWord(s, bits)
	return differ(s, multiply(s, x, y), multiply(s, y, x))
}

func sumAssociates(s *Solver, bits int) Lit {
	x, y, z := newWord(s, bits), newWord(s, bits), newWord(s, bits)
	return differ(s, add(s, add(s, x, y), z), add(s, x, add(s, y, z)))
}

func shiftDistributes(s *Solver, bits int) Lit {
	x, y, n := newWord(s, bits), newWord(s, bits), newWord(s, 5)
	return differ(s, shiftLeft(s, add(s, x, y), n), add(s, shiftLeft(s, x, n), shiftLeft(s, y, n)))
}

// assertFactors asserts that n is the product of two numbers of that many bits.
func assertFactors(s *Solver, n uint64, bits int) (x, y word) {
	x, y = newWord(s, bits), newWord(s, bits)
	s.Assert(differ(s, multiply(s, x.widen(2*bits), y.widen(2*bits)), constant(n, 2*bits)).Not())
	return x, y
}
