package explain

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/semantics"
)

// operations returns each floating-point operation whose results are exactly specified, as
// "result type: instruction". T is the type, and each X, Y, N and V a random operand.
func operations() (all []string) {
	add := func(pattern, names string) {
		for name := range strings.FieldsSeq(names) {
			all = append(all, strings.ReplaceAll(pattern, "OP", name))
		}
	}
	add("T: OP FLAGS T X, X", "fadd fsub fmul fdiv frem")
	add("T: call FLAGS T @llvm.OP(T X)", "sqrt fabs canonicalize floor ceil trunc round roundeven rint nearbyint arithmetic.fence")
	add("T: call FLAGS T @llvm.OP(T X, T X)", "copysign minnum maxnum minimum maximum minimumnum maximumnum")
	add("T: call FLAGS T @llvm.OP(T X, T X, T X)", "fma fmuladd")
	add("T: call FLAGS T @llvm.vector.reduce.OP(T X, V)", "fadd fmul")
	add("T: call FLAGS T @llvm.vector.reduce.OP(V)", "fmin fmax fminimum fmaximum")
	add("i1: fcmp FLAGS OP T X, X", "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno true false")
	add("i16: OP T X to i16", "fptosi fptoui bitcast")
	add("T: OP i16 N to T", "sitofp uitofp bitcast")
	add("i16: call i16 @llvm.OP(T X)", "fptosi.sat fptoui.sat lround llround lrint llrint")
	return append(all,
		"T: fneg FLAGS T X", "T: freeze T X", "T: select FLAGS i1 true, T X, T X",
		"float: fpext FLAGS T X to float", "T: fptrunc FLAGS float Y to T",
		`T: call T @llvm.fptrunc.round(float Y, metadata !"round.upward")`,
		"T: call FLAGS T @llvm.ldexp(T X, i16 N)", "i1: call i1 @llvm.is.fpclass(T X, i32 293)",
		"{T, i16}: call {T, i16} @llvm.frexp(T X)", "{T, T}: call {T, T} @llvm.modf(T X)")
}

// pattern returns bits that are often a NaN, a zero, an infinity or a subnormal.
func pattern(r *rand.Rand, t *ir.Type) uint64 {
	f := formatOf(t)
	fraction, exponent := r.Uint64N(1<<(f.Prec-1)), r.Uint64N(1<<f.Exp)
	if r.IntN(3) == 0 {
		fraction = []uint64{0, 1, 1 << (f.Prec - 2)}[r.IntN(3)]
	}
	exponent = []uint64{exponent, 0, 1<<f.Exp - 1, 1<<f.Exp - 1}[r.IntN(4)]
	return (r.Uint64N(2)<<f.Exp|exponent)<<(f.Prec-1) | fraction
}

func instantiate(r *rand.Rand, operation string, t *ir.Type) string {
	operation = strings.ReplaceAll(operation, "V", "<3 x T> <T X, T X, T X>")
	return regexp.MustCompile(`FLAGS|[TXYN]`).ReplaceAllStringFunc(operation, func(hole string) string {
		switch hole {
		case "FLAGS":
			return []string{"", "", "", "nsz", "nsz", "nnan", "ninf"}[r.IntN(7)]
		case "X":
			return fmt.Sprintf("f0x%04x", pattern(r, t))
		case "Y":
			return fmt.Sprintf("f0x%08x", pattern(r, ir.FloatOf(ir.Float)))
		case "N":
			return strconv.Itoa(r.IntN(80) - 40)
		}
		return t.String()
	})
}

// A printedSet is one lane's results, read back from what Operation prints.
type printedSet struct {
	values       []uint64
	ranges       []string // "+" or "-", and then "any" or "the" extra payload
	poison, more bool
}

func readSet(t *testing.T, lines []string, lanePrefix string) (set printedSet) {
	nanRange := regexp.MustCompile(`^#x\?+ \(QNaN\) \[sign (.), quiet bit 1, (any|the) `)
	first := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Results") })
	for _, line := range lines[first+1:] {
		if !strings.HasPrefix(line, "  ") {
			break
		}
		line, ours := strings.CutPrefix(line[2:], lanePrefix)
		word, _, _ := strings.Cut(line, " ")
		switch match := nanRange.FindStringSubmatch(line); {
		case !ours:
		case match != nil:
			set.ranges = append(set.ranges, match[1]+match[2])
		case word == "poison":
			set.poison = true
		case word == "more":
			set.more = true
		default:
			n, err := strconv.ParseUint(strings.TrimPrefix(word, "#x"), 16, 64)
			if err != nil {
				t.Fatalf("cannot read %q", line)
			}
			set.values = append(set.values, n)
		}
	}
	return set
}

// chooser returns a body whose %r can be any member of the set, and nothing else.
func (s printedSet) chooser(t *ir.Type) string {
	var body strings.Builder
	var members []string
	for _, n := range s.values {
		members = append(members, fmt.Sprintf("bitcast (i%d %d to %s)", t.Bits, n, t))
	}
	if s.poison {
		members = append(members, "poison")
	}
	for i, r := range s.ranges {
		if r[1:] == "any" {
			fmt.Fprintf(&body, "%%any%d = freeze %s poison\n%%quiet%[1]d = call i1 @llvm.is.fpclass(%[2]s %%any%[1]d, i32 2)\n", i, t)
			fmt.Fprintf(&body, "%%nan%d = select i1 %%quiet%[1]d, %s %%any%[1]d, %[2]s +qnan\n", i, t)
		} else {
			fmt.Fprintf(&body, "%%nan%d = fdiv %s 0.0, 0.0\n", i, t)
		}
		fmt.Fprintf(&body, "%%range%d = call %s @llvm.copysign(%[2]s %%nan%[1]d, %[2]s %[3]c1.0)\n", i, t, r[0])
		members = append(members, fmt.Sprint("%range", i))
	}
	last := members[0]
	for i, member := range members {
		fmt.Fprintf(&body, "%%pick%d = freeze i1 poison\n%%so_far%[1]d = select i1 %%pick%[1]d, %[2]s %[3]s, %[2]s %[4]s\n", i, t, member, last)
		last = "%so_far" + strconv.Itoa(i)
	}
	return fmt.Sprintf("%s%%r = bitcast %s %s to %[2]s", &body, t, last)
}

// A judge asks the verifier about function bodies that define %r.
type judge struct {
	*testing.T
	result *ir.Type
	mode   string
	opts   verdict.Options
}

func (j judge) expect(want verdict.Verdict, source, target string) {
	text := fmt.Sprintf("define %[1]s @src() {\n%[2]s\nret %[1]s %%r\n}\ndefine %[1]s @tgt() {\n%[3]s\nret %[1]s %%r\n}", j.result, source, target)
	file, err := ir.Parse("pair", text)
	if err != nil || len(file.Errors) > 0 {
		j.Fatal(text, err, file)
	}
	SetDenormalMode(file.Module, j.mode)
	if got := refine.Pair(j.Context(), file.Module.Function("src"), file.Module.Function("tgt"), j.opts); got.Verdict != want && !onlyDropsAFence(got, want) {
		j.Errorf("--nan=%s --denormal=%s: %s (%s), want %s:\n%s", j.opts.NaN, j.mode, got.Verdict, got.Reason, want, text)
	}
}

// onlyDropsAFence reports whether the values were proved to agree, and only the loss of a fence is in doubt.
func onlyDropsAFence(got verdict.Result, want verdict.Verdict) bool {
	return want == verdict.Valid && strings.Contains(got.Reason, "keeps each fence")
}

// compare shows that the printed set is the operation's: each can stand for the other. It also
// offers each value alone, and a value one bit away that is not printed.
func (j judge) compare(r *rand.Rand, operation string, set printedSet) {
	only := func(n uint64) string { return printedSet{values: []uint64{n}}.chooser(j.result) }
	j.expect(verdict.Valid, operation, set.chooser(j.result))
	if set.more {
		return
	}
	j.expect(verdict.Valid, set.chooser(j.result), operation)
	for _, n := range set.values {
		j.expect(verdict.Valid, operation, only(n))
		near := n ^ 1<<r.IntN(j.result.Bits)
		if !slices.Contains(set.values, near) && !set.poison && !slices.ContainsFunc(set.ranges, func(r string) bool { return r[1:] == "any" }) {
			j.expect(verdict.Invalid, operation, only(near))
		}
	}
}

func TestPrintedSetsAreWhatTheVerifierAccepts(t *testing.T) {
	const samples = 14
	r, sets, withNaNs := rand.New(rand.NewPCG(6, 66579)), 0, 0
	for _, kind := range []ir.FloatKind{ir.Half, ir.BFloat} {
		for _, operation := range operations() {
			for i := range samples {
				resultType, instruction, _ := strings.Cut(instantiate(r, operation, ir.FloatOf(kind)), ": ")
				j := judge{T: t, mode: []string{"", "", "preserve-sign", "positive-zero"}[r.IntN(4)]}
				j.opts.NaN, j.opts.VerdictOnly = semantics.NaNModels[i%len(semantics.NaNModels)], true
				lines, err := Operation(t.Context(), instruction, j.mode, j.opts)
				if err != nil {
					t.Fatal(instruction, ": ", err)
				}
				if j.result, err = ir.ParseType(resultType); err != nil {
					t.Fatal(err)
				}
				fields := j.result.Fields
				if fields == nil {
					j.compare(r, "%r = "+instruction, readSet(t, lines, ""))
				}
				for lane, field := range fields {
					j.result = field
					body := fmt.Sprintf("%%both = %s\n%%r = extractvalue %s %%both, %d", instruction, resultType, lane)
					j.compare(r, body, readSet(t, lines, fmt.Sprintf("lane %d: ", lane)))
				}
				if sets++; strings.Contains(strings.Join(lines, "\n"), "preferred") {
					withNaNs++
				}
			}
		}
	}
	t.Logf("%d operations, %d sets, %d of them with NaN choices", len(operations()), sets, withNaNs)
	if withNaNs < sets/10 {
		t.Errorf("only %d of %d samples gave a NaN", withNaNs, sets)
	}
}
