package generate

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// constant returns a named constant. With one seed, a random one comes out the same each time.
func (g *generator) constant(name string, t valueType, seed uint64) *node {
	// Deriving from a copy leaves the generator's own sequence alone.
	fixed := *g
	fixed.Rand = rand.New(rand.NewPCG(seed, uint64(name[0])))
	first := fixed.scalar(name, t.scalar, seed)
	if t.lanes == 0 || name == "poison" {
		return &node{text: first, t: t}
	}
	second := first
	if name == "undef" {
		second = "zeroinitializer" // two undef lanes are too many values to enumerate
	} else if fixed.chance(20) {
		second = pick(&fixed, "poison", fixed.scalar("C", t.scalar, seed), fixed.scalar("C", t.scalar, seed))
	}
	scalar := valueType{scalar: t.scalar}
	return &node{text: fmt.Sprintf("<%s %s, %s %s>", scalar, first, scalar, second), t: t}
}

func (g *generator) scalar(name string, scalar int, seed uint64) string {
	random := name == "C" || name == "D"
	switch {
	case name == "undef" || name == "poison" || name == "true" || name == "false":
		return name
	case random && g.chance(g.undefRate):
		return pick(g, "undef", "undef", "poison")
	case scalar > double:
		return strconv.FormatInt(g.integer(name, scalar), 10)
	case random:
		name = pick(g, "", "", "-") + pick(g, "0", "0", "1", "1", "2", "0.5", "3", "inf", "nan", "snan", "payload", "max", "min", "tiny", "power", "any", "any", "any")
	}
	written := [...]softfloat.Format{softfloat.Half, softfloat.Single, softfloat.Double}[scalar]
	bits := Recode(written, g.Formats[scalar], g.floatBits(name, g.Formats[scalar], seed))
	return (&ir.Value{Kind: ir.Scalar, Type: ir.FloatOf([...]ir.FloatKind{ir.Half, ir.Float, ir.Double}[scalar]), Bits: bits.Big()}).Ref()
}

func (g *generator) integer(name string, scalar int) int64 {
	f := g.Formats[scalar%halfInt%len(g.Formats)]
	switch name {
	case "sign":
		return -1 << (f.Width() - 1)
	case "magnitude":
		return 1<<(f.Width()-1) - 1
	case "infinity":
		return int64(f.Inf().Lo)
	case "quiet":
		return int64(f.NaN().Lo)
	}
	if n, err := strconv.ParseInt(name, 10, 64); err == nil {
		return n
	}
	return pick(g, g.Int64N(8)-3, int64(g.Uint64())>>(64-g.width(scalar)))
}

func (g *generator) floatBits(name string, f softfloat.Format, seed uint64) softfloat.Bits {
	if name[0] == '-' {
		return f.Neg(g.floatBits(name[1:], f, seed))
	}
	exponent := int(seed>>16%uint64(2*f.Bias()+1)) - f.Bias()
	switch name {
	case "snan":
		return f.Inf().Add(softfloat.Bits{Lo: 1 << g.IntN(f.Prec-2)})
	case "payload":
		return f.NaN().Add(softfloat.Bits{Lo: 1 << g.IntN(f.Prec-2)})
	case "max":
		return f.Max()
	case "min":
		return f.MinNormal()
	case "tiny":
		return softfloat.Bits{Lo: 1}
	case "inverse": // of power
		exponent = -exponent
		fallthrough
	case "power":
		x, _ := f.Pow2(exponent)
		return x
	case "any":
		return pick(g, softfloat.Bits{Lo: g.Uint64N(f.Inf().Lo)}, f.FromFloat64(float64(g.IntN(40))/4))
	}
	x, _, err := f.Parse(name)
	if err != nil {
		panic("no constant " + name)
	}
	return x
}

// Recode converts x to another format. A NaN keeps its sign and the leading bits of its fraction.
func Recode(to, from softfloat.Format, x softfloat.Bits) softfloat.Bits {
	y, _ := to.Convert(from, x, softfloat.NearestEven)
	if !from.IsNaN(x) {
		return y
	}
	if fraction := x.Shl(129 - from.Prec).Shr(129 - to.Prec); !fraction.IsZero() {
		y = to.Inf().Or(fraction)
	}
	if from.Sign(x) {
		return to.Neg(y)
	}
	return y
}

// selector returns an operand that is a part of its operation: a lane, a shuffle mask or a class mask.
func (in *instance) selector(op, name string) *node {
	r := rand.New(rand.NewPCG(in.seed, 0))
	switch {
	case op == "shuffle" && name == "0":
		name = "zeroinitializer"
	case op == "shuffle":
		lanes := []string{"0", "0", "1", "1", "2", "3", "poison"}
		name = fmt.Sprintf("<i32 %s, i32 %s>", lanes[r.IntN(len(lanes))], lanes[r.IntN(len(lanes))])
	case name == "onebit":
		name = strconv.Itoa(1 << r.IntN(10))
	case name == "C":
		name = strconv.Itoa([]int{r.IntN(1024), 1 << r.IntN(10), 1023 - 1<<r.IntN(10), 3, 96, 144, 240, 516, 60, 960}[r.IntN(10)])
	}
	return &node{text: name}
}
