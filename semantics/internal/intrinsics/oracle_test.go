package intrinsics_test

import (
	"bytes"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/semantics/internal/intrinsics"
	"fpverify/smt"
)

// This file makes calls of every intrinsic in the tables, and holds the model to what another program
// says that they give. So a new row is tested without a word here, unless its types are unusual.

func run(t testing.TB, input []byte, name string, args ...string) []byte {
	t.Helper()
	var complaint bytes.Buffer
	command := exec.CommandContext(t.Context(), name, args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &complaint
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.1500s", name, err, &complaint)
	}
	return out
}

// A prototype is an intrinsic at some types. One that is overloaded has none until it is given them.
type prototype struct {
	name, signature string
	types           []string // the result's, then the operands'
}

var listed = sync.OnceValues(exec.Command("lli-22", "testdata/list.ll").Output)

// inTables returns those of LLVM's intrinsics whose names a table holds.
func inTables(t testing.TB, prefix string) (all []prototype) {
	t.Helper()
	text, err := listed()
	if err != nil {
		t.Fatal("lli-22: ", err)
	}
	signatures, attributes := intrinsics.Signatures(), regexp.MustCompile(` (immarg|noundef|readonly|writeonly|(captures|range)\([^)]*\))`)
	for line := range strings.Lines(string(text)) {
		if !strings.Contains(line, prefix) {
			continue
		}
		p := prototype{name: strings.TrimSpace(line)}
		if strings.HasPrefix(line, "declare") {
			result, rest, _ := strings.Cut(attributes.ReplaceAllString(line, "")[len("declare "):], " @")
			p.name, rest, _ = strings.Cut(rest, "(")
			p.types = append([]string{result}, strings.Split(rest[:strings.LastIndex(rest, ")")], ", ")...)
		}
		if p.signature = signatures[semantics.IntrinsicName(p.name)]; p.signature != "" {
			all = append(all, p)
		}
	}
	return all
}

// at gives an overloaded intrinsic the types that its signature asks for, in vectors of a shape such
// as "4 x", or in scalars.
func (p prototype) at(shape, float string) prototype {
	of := func(element string) string {
		if shape == "" {
			return element
		}
		return "<" + shape + " " + element + ">"
	}
	integer := map[string]string{"half": "i16", "float": "i32", "double": "i64"}[float]
	if !strings.ContainsAny(p.signature, "FA") {
		float = integer
	}
	for _, letter := range strings.Replace(p.signature, ":", "", 1) {
		if letter == 's' {
			letter = rune(p.signature[0])
		}
		p.types = append(p.types, map[rune]string{
			'F': of(float), 'A': of(float), 'I': of(integer), 'm': of("i1"), 'g': of("i1"), 'e': float, 'k': "i32", 'n': "i64",
		}[letter])
	}
	return p
}

func (p prototype) with(types ...string) prototype {
	p.types = types
	return p
}

func (p prototype) matches(pattern string) bool { return regexpOf(pattern).MatchString(p.name) }

var regexps sync.Map

func regexpOf(pattern string) *regexp.Regexp {
	known, ok := regexps.Load(pattern)
	if !ok {
		known, _ = regexps.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return known.(*regexp.Regexp)
}

// immediate returns a value that LLVM can compile for an operand that must be constant.
func (p prototype) immediate(role byte, random *rand.Rand) int {
	switch {
	case role == 'r' && p.matches(`min|max|cmp|comi|rndscale|getexp|cvtt|ps2pd|ss2sd|ph2p|sh2s[sd]\.`):
		return 4 << random.IntN(2)
	case role == 'r':
		return []int{4, 8, 9, 10, 11}[random.IntN(5)]
	case p.matches(`cmp|comi|ptrue|cnt`):
		return random.IntN(32)
	case p.matches(`\.round\.|ps2ph|sve.ext`):
		return random.IntN(16)
	case p.matches(`fx`):
		return 1 + random.IntN(16)
	}
	return random.IntN(256)
}

// A trial is a function that only calls an intrinsic, with its other operands as arguments.
type trial struct {
	prototype
	operands []string // "" for an argument
	function *ir.Function
}

// call spells the call with these arguments.
func (c trial) call(args func(i int) string) string {
	var spelt []string
	n := 0
	for i, operand := range c.operands {
		if operand == "" {
			operand, n = args(n), n+1
		}
		spelt = append(spelt, c.types[i+1]+" "+operand)
	}
	return fmt.Sprintf("call %s @%s(%s)", c.types[0], c.name, strings.Join(spelt, ", "))
}

func argumentName(i int) string { return fmt.Sprint("%a", i) }

// trials returns one trial of each prototype, or that many if it has constants to vary.
func trials(t testing.TB, all []prototype, variants int, attributes string, random *rand.Rand) (made []trial) {
	t.Helper()
	for _, p := range all {
		roles := p.signature[2:] + strings.Repeat("?", len(p.types))
		for variant := 0; variant == 0 || variant < variants && strings.ContainsAny(roles, "kr"); variant++ {
			c, params := trial{prototype: p, operands: make([]string, len(p.types)-1)}, []string{}
			for i := range c.operands {
				if roles[i] == 'k' || roles[i] == 'r' {
					c.operands[i] = fmt.Sprint(p.immediate(roles[i], random))
				} else {
					params = append(params, p.types[i+1]+" "+argumentName(len(params)))
				}
			}
			text := fmt.Sprintf("define %s @f(%s) %s {\n%%r = %s\nret %[1]s %%r\n}", p.types[0], strings.Join(params, ", "), attributes, c.call(argumentName))
			c.function = parse(t, text).Function("f")
			if !intrinsics.Describes(c.function.Blocks[0].Instrs[0]) {
				t.Errorf("%s does not fit %s", c.call(argumentName), p.signature)
				continue
			}
			made = append(made, c)
		}
	}
	return made
}

func parse(t testing.TB, text string) *ir.Module {
	t.Helper()
	file, err := ir.Parse("trial.ll", text)
	if err != nil || len(file.Errors) > 0 {
		t.Fatalf("%v %v\n%.1000s", err, file, text)
	}
	return file.Module
}

// lanes holds the bits of each lane of a value.
type lanes []uint64

func laneCount(t *ir.Type, vscale int) int {
	if t.Scalable {
		return t.Len * vscale
	}
	return max(t.Len, 1)
}

var formats = map[ir.FloatKind]softfloat.Format{ir.Half: softfloat.Half, ir.BFloat: {Exp: 8, Prec: 8}, ir.Float: softfloat.Single, ir.Double: softfloat.Double}

// anyBits favours the values at which operations have special cases.
func anyBits(t *ir.Type, random *rand.Rand) uint64 {
	all := ^uint64(0) >> (64 - t.Bits)
	if t.Kind != ir.FloatType {
		return all & []uint64{random.Uint64(), random.Uint64(), random.Uint64N(40), -random.Uint64N(3), all/2 + random.Uint64N(2)}[random.IntN(5)]
	}
	f := formats[t.Float]
	fraction, limit := random.Uint64N(1<<(f.Prec-1)), float64(uint64(1)<<[]int{15, 16, 31, 32, 63}[random.IntN(5)])
	magnitudes := []uint64{
		0, 0, f.Inf().Lo, f.Inf().Lo | fraction, f.Inf().Lo | fraction, fraction, f.MinNormal().Lo | fraction, f.Max().Lo - fraction, f.One().Lo,
		f.One().Lo | fraction, random.Uint64() & (all / 2), f.FromFloat64(float64(random.IntN(12)) / 2).Lo,
		f.FromFloat64(random.Float64() * 300).Lo, f.FromFloat64(limit).Lo - random.Uint64N(2),
	}
	return magnitudes[random.IntN(len(magnitudes))] | random.Uint64N(2)<<(t.Bits-1)
}

func (c trial) anyArguments(vscale int, random *rand.Rand) (args []lanes) {
	for _, p := range c.function.Params {
		v := make(lanes, laneCount(p.Type, vscale))
		for i := range v {
			v[i] = anyBits(p.Type.Scalar(), random)
		}
		args = append(args, v)
	}
	return args
}

// evaluate runs a function in the model.
func evaluate(t testing.TB, b *smt.Builder, f *ir.Function, vscale int, args []lanes) *semantics.Run {
	t.Helper()
	b.Reset(true)
	w, err := semantics.NewWorld(b, semantics.Scenario{Vscale: vscale}, f)
	if err != nil {
		t.Fatal(err)
	}
	for i, v := range args {
		for j, bits := range v {
			element := f.Params[i].Type.Scalar()
			w.Args[i][j] = w.Decode(element, b.BigInt(new(big.Int).SetUint64(bits), element.Bits))
		}
	}
	r, err := w.Run(f, semantics.Source)
	if err != nil {
		t.Fatal(f, err)
	}
	return r
}

// disagreement returns "" if the model allows a result. It may rely on its named assumptions only if lenient.
func (c trial) disagreement(t testing.TB, b *smt.Builder, vscale int, args []lanes, result lanes, lenient bool) string {
	t.Helper()
	r := evaluate(t, b, c.function, vscale, args)
	for i, x := range r.Result {
		bits := b.BigInt(new(big.Int).SetUint64(result[i]), x.Type.Bits)
		number := r.Decode(x.Type, bits).Term
		settled := b.Substitute(^smt.Marks(0), func(u *smt.Term) *smt.Term {
			switch {
			case u.Op == smt.OpApply && strings.HasPrefix(u.Func.Name, "the chip's"):
				return number
			case u.Op == smt.OpApply && strings.HasPrefix(u.Func.Name, "whether ") && !lenient:
				return b.False
			}
			return nil
		})
		model := settled.Of(r.Encode(x))
		allowed := b.And(b.Not(settled.Of(x.Poison)), b.Eq(model, bits))
		if allowed != b.True && (allowed == b.False || smt.Solve(t.Context(), b, allowed, smt.Budget{}).Model == nil) {
			var column lanes
			for _, v := range args {
				column = append(column, v[min(i, len(v)-1)])
			}
			return fmt.Sprintf("%s: lane %d is %#x, and in the model %#x; that lane of each operand: %#x",
				c.call(argumentName), i, result[i], smt.NewModel().Evaluate().Of(model).Lo, column)
		}
	}
	return ""
}

func TestEveryNameIsLLVMs(t *testing.T) {
	unknown := intrinsics.Signatures()
	for _, p := range inTables(t, "llvm.") {
		delete(unknown, semantics.IntrinsicName(p.name))
	}
	ofOtherReleases := []string{
		"llvm.nvvm.ex2.approx.f", "llvm.nvvm.ex2.approx.ftz.f", "llvm.aarch64.sve.rev", // before LLVM 22
		"llvm.convert.to.arbitrary.fp", "llvm.convert.from.arbitrary.fp", // after it
	}
	for name := range unknown {
		if !slices.Contains(ofOtherReleases, name) {
			t.Errorf("LLVM has no %s", name)
		}
	}
}
