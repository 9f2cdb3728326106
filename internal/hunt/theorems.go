package hunt

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/hunt/generate"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
)

// claims are "assumptions : source = target", in prefix notation. Each holds under some of its
// assumptions and bounds, and fails on few inputs under others. Of "a|b", one is taken.
//
// x and C are halves, w is a float, and n and m are as wide as a half. B and N are a float and an
// integer near a power of two that matters, and P is a predicate. Other constants are in floatOf and integerOf.
var claims = []string{
	// Folds with a symbolic constant.
	"pow2 C, normal fdiv 1 C : fdiv x C = fmul x fdiv 1 C",
	"pow2 C, oge fabs C 1, finite fmul x C : fdiv fmul x C C = x",
	"pow2 C, oge C 1, normal fdiv B C : P fmul x C B = P x fdiv B C",
	"pow2 C, oge fabs C 1, finite fmul x C : fma x C B = fadd fmul x C B",
	"pow2 C, oge fabs C 1, finite x : frem x C = copysign fsub x fmul trunc fdiv x C C x",
	"olt fabs C B : ole|ogt floor x C = olt|oge x fadd floor C 1",
	"olt fabs C B, ult n N : olt fsub C uitofp n C = ugt n #0",
	"oge C 0, olt C 1, ult n N : fptoui fadd uitofp n C = n",
	"oeq trunc C C, olt fabs C B, ult n N : P fadd sitofp n C 0 = P sitofp n fneg C",
	"normal ldexp 1 n : ldexp x n = fmul x ldexp 1 n",
	"oge fabs C B : subnormal fmul x C = olt 1 0",
	"pow2 C, oge C 1, finite fmul x fmul C C : sqrt fmul x fmul C C = fmul sqrt x C",
	"oeq trunc C C : floor|ceil fadd floor|ceil x C = fadd floor|ceil x C",
	"ogt x 0, ogt C 0, finite C : P fdiv x C 1 = P x C",
	// Expansions.
	"olt fabs x B : fptosi roundeven x = sub bits fadd x fmul magic 1.5 bits fmul magic 1.5",
	"olt fabs x B : roundeven|floor x = copysign fsub fadd x copysign magic x copysign magic x x",
	"finite x : round x = trunc fadd x copysign belowhalf|0.5 x",
	"normal x, ogt x 0 : float add bits x #1 = fma x tick x",
	"finite x, olt fabs x B : fptosi x = add fptosi fsub x trunc x fptosi trunc x",
	"ult n N : uitofp n = fsub float or n bits magic magic",
	"ugt n N : uitofp n = fmul uitofp or lshr n #1 and n #1 2",
	"finite w : fptrunc w = fptrunc fmul w fpext 1",
	// Division and roots.
	"ult n N, ult m N : udiv n m = fptoui fdiv uitofp n uitofp m",
	"ult n N, ult m N : udiv n m = fptoui fmul fadd uitofp n 0.5|0 fdiv 1 uitofp m",
	"ult n N, ult m N : urem n m = fptoui frem uitofp n uitofp m",
	"ult n N, ugt m #0 : fmul fdiv uitofp n uitofp m uitofp m = uitofp n",
	"ult n N : ule mul fptoui sqrt uitofp n fptoui sqrt uitofp n n = oeq 0 0",
	"normal fdiv 1 C, normal fdiv x C, oge fabs x B : fdiv x C = fma fma fneg fmul x fdiv 1 C C x fdiv 1 C fmul x fdiv 1 C",
	"normal fmul x x : sqrt fmul x x = fabs x",
	"ult n N, ult m N : urem n m = fptoui fma fneg floor fdiv uitofp n uitofp m uitofp m uitofp n",
	"normal x, normal fdiv 1 x : fma fma fneg x fdiv 1 x 1 fdiv 1 x fdiv 1 x = fdiv 1 x",
	"normal x, normal fdiv 1 x : P fmul x fdiv 1 x 1 = oeq 0 0",
	"finite x, oge fabs x B : fdiv x 3|5|7 = fma fma fneg fmul x fdiv 1 3|5|7 3|5|7 x fdiv 1 3|5|7 fmul x fdiv 1 3|5|7",
	"ugt lshr m #2 #0 : udiv and n N lshr m #2 = fptoui fdiv uitofp and n N uitofp lshr m #2",
	// Exactness.
	"oeq trunc x x, oeq floor C C, olt fabs x B, olt fabs C B : fsub fadd x C C = fadd x 0",
	"finite x, oge x B : fpext fma fneg sqrt x sqrt x x = fsub fpext x fmul fpext sqrt x fpext sqrt x",
	"olt fabs fadd x C B : fpext fadd x C = fadd fpext x fpext C",
	"finite fadd x C : fsub fadd fsub fadd x C C C C = fsub fadd x C C",
	"ole x fadd C C, ole C fmul x 2|3, finite x, finite C : fpext fsub x C = fsub fpext x fpext C",
	"oge fabs x fabs C, finite fadd x C : oeq fadd fpext fadd x C fpext fsub C fsub fadd x C x fadd fpext x fpext C = oeq 0 0",
	"finite fmul x C, oge fabs fmul x C B : fpext fma x C fneg fmul x C = fsub fmul fpext x fpext C fpext fmul x C",
	"normal fdiv x C, oge fabs x B : fpext fma fneg fdiv x C C x = fsub fpext x fmul fpext fdiv x C fpext C",
	"finite fmul x 3|5 : oeq fadd fadd fmul x 3|5 fsub x fmul x 3|5 fsub x fadd fmul x 3|5 fsub x fmul x 3|5 x = oeq 0 0",
	"finite x, finite C : fptrunc fadd|fmul|fdiv fpext x fpext C = fadd|fmul|fdiv x C",
	// Conversions at their bounds.
	"ult n N : fptoui uitofp n = n",
	"ult m N : fmul sitofp and n N sitofp m = sitofp mul and n N m",
	"olt fabs x B : copysign sitofp fptosi x x = trunc x",
	"ult n N : olt uitofp n C = ult n fptoui ceil C",
	"ult n N, ult m N : fadd|fmul uitofp n uitofp m = uitofp add|mul n m",
}

// extraAssumptions may join those of any claim.
var extraAssumptions = []string{"normal x", "finite C", "ogt x 0", "P C B", "P fabs x B", "ult n N", "oeq floor C C", "pow2 x"}

// theorems makes claims about rounding in tiny formats, for the proof by cases alone.
func (h *hunter) theorems(r *rand.Rand, count int) (trials []trial, _ error) {
	for range count {
		given, claim, _ := strings.Cut(pick(r, claims...), " : ")
		source, target, _ := strings.Cut(claim, " = ")
		assumptions := slices.DeleteFunc(strings.Split(given, ", "), func(string) bool { return r.IntN(5) == 0 })
		// An assumption on a new variable would only make more inputs.
		if extra := pick(r, extraAssumptions...); r.IntN(2) == 0 && len(variablesOf(claim+" "+extra)) == len(variablesOf(claim)) {
			assumptions = append(assumptions, extra)
		}
		params := variablesOf(given + " " + claim)
		narrow := formatFor(r, params)
		wide := softfloat.Format{Exp: narrow.Exp + 1 + r.IntN(2), Prec: 2*narrow.Prec - 1 + r.IntN(4)}
		settings := Settings{Formats: []softfloat.Format{narrow, wide}, NoPoisonInputs: true, CasesOnly: true}
		t := theorem{format: narrow, seed: r.Uint64(), params: params}
		trials = append(trials, trial{Pair{settings, t.function("src", assumptions, source), t.function("tgt", nil, target)}, h.compareCases})
	}
	return trials, nil
}

// formatFor returns a format in which every input can be tried. With three digits a factor has so few
// values that each gets its own case, so most formats have more.
func formatFor(r *rand.Rand, params []string) softfloat.Format {
	if len(params) == 1 && params[0] != "w" {
		return softfloat.Format{Exp: 3 + r.IntN(3), Prec: 3 + r.IntN(7)}
	}
	return pick(r, []softfloat.Format{{Exp: 3, Prec: 3}, {Exp: 4, Prec: 3}, {Exp: 3, Prec: 4}, {Exp: 4, Prec: 4}, {Exp: 4, Prec: 4}, {Exp: 3, Prec: 5}}...)
}

// compareCases counts a verdict apart if the proof by cases had no part in it.
func (h *hunter) compareCases(p Pair) Outcome {
	result := h.check(p)
	outcome := confirm(p, result)
	if !outcome.Fault && result.Verdict != verdict.Unknown && !slices.Contains(result.Steps, "rounding") {
		outcome.Label += ", but without cases"
	}
	return outcome
}

var variableTypes = map[string]string{"x": "half", "C": "half", "w": "float", "n": "i16", "m": "i16"}

func variablesOf(text string) []string {
	words := slices.DeleteFunc(strings.Fields(strings.ReplaceAll(text, ",", "")), func(word string) bool { return variableTypes[word] == "" })
	slices.Sort(words)
	return slices.Compact(words)
}

// A theorem writes the sides of one claim. Its draws follow from the seed and the word, so both sides agree.
type theorem struct {
	format softfloat.Format
	seed   uint64
	params []string
	words  []string // that are still to be read
	lines  []string
}

type operand struct{ t, text string }

func (o operand) String() string { return o.t + " " + o.text }

func (t theorem) function(name string, assumptions []string, result string) string {
	for _, assumption := range assumptions {
		t.words = strings.Fields(assumption)
		holds := t.read()
		t.lines = append(t.lines, fmt.Sprintf("call void @llvm.assume(%v)", holds))
	}
	t.words = strings.Fields(result)
	value := t.read()
	var params []string
	for _, p := range t.params {
		params = append(params, variableTypes[p]+" %"+p)
	}
	return fmt.Sprintf("define %s @%s(%s) {\n  %s\n}\n", value.t, name, strings.Join(params, ", "), strings.Join(append(t.lines, fmt.Sprint("ret ", value)), "\n  "))
}

func (t *theorem) emit(result, format string, args ...any) operand {
	name := fmt.Sprintf("%%v%d", len(t.lines))
	t.lines = append(t.lines, name+" = "+fmt.Sprintf(format, args...))
	return operand{result, name}
}

func (t *theorem) draws(word string) *rand.Rand {
	return rand.New(rand.NewPCG(t.seed, uint64(word[0])))
}

var (
	casts = map[string][2]string{
		"fpext": {"fpext", "float"}, "fptrunc": {"fptrunc", "half"}, "uitofp": {"uitofp", "half"}, "sitofp": {"sitofp", "half"},
		"fptoui": {"fptoui", "i16"}, "fptosi": {"fptosi", "i16"}, "bits": {"bitcast", "i16"}, "float": {"bitcast", "half"},
	}
	classMasks = map[string]int{"normal": 264, "finite": 504, "subnormal": 144}
	arities    = map[string]int{"fabs": 1, "sqrt": 1, "floor": 1, "ceil": 1, "trunc": 1, "round": 1, "roundeven": 1, "copysign": 2, "ldexp": 2, "fma": 3}
)

// read consumes one expression, and writes its instructions.
func (t *theorem) read() operand {
	options := strings.Split(t.words[0], "|")
	word := pick(t.draws("|"), options...)
	if t.words = t.words[1:]; word == "P" {
		word = pick(t.draws(word), "olt", "ole", "oeq", "oge", "ogt", "one")
	}
	switch {
	case variableTypes[word] != "":
		return operand{variableTypes[word], "%" + word}
	case casts[word][0] != "":
		return t.emit(casts[word][1], "%s %v to %s", casts[word][0], t.read(), casts[word][1])
	case classMasks[word] != 0:
		return t.emit("i1", "call i1 @llvm.is.fpclass(%v, i32 %d)", t.read(), classMasks[word])
	case arities[word] != 0:
		first := t.read()
		args := first.String()
		for range arities[word] - 1 {
			args += ", " + t.read().String()
		}
		return t.emit(first.t, "call %s @llvm.%s(%s)", first.t, word, args)
	}
	switch word {
	case "pow2":
		t.words = slices.Concat([]string{"and", "normal", t.words[0], "eq", "and", "bits", t.words[0], "#fraction", "#0"}, t.words[1:])
		return t.read()
	case "fneg":
		x := t.read()
		return t.emit(x.t, "fneg %v", x)
	case "fadd", "fsub", "fmul", "fdiv", "frem", "add", "sub", "mul", "udiv", "urem", "and", "or", "lshr":
		x := t.read()
		return t.emit(x.t, "%s %v, %s", word, x, t.read().text)
	case "olt", "ole", "oeq", "oge", "ogt", "one":
		return t.emit("i1", "fcmp %s %v, %s", word, t.read(), t.read().text)
	case "eq", "ult", "ule", "ugt":
		return t.emit("i1", "icmp %s %v, %s", word, t.read(), t.read().text)
	}
	if word == "N" || word[0] == '#' {
		return operand{"i16", t.integerOf(word)}
	}
	bits := generate.Recode(softfloat.Half, t.format, t.floatOf(word))
	return operand{"half", (&ir.Value{Kind: ir.Scalar, Type: ir.FloatOf(ir.Half), Bits: bits.Big()}).Ref()}
}

func (t *theorem) integerOf(word string) string {
	switch r, p := t.draws(word), t.format.Prec; word {
	case "N":
		return fmt.Sprint(min(1<<pick(r, p-2, p-1, p, p, p+1)+r.IntN(3)-1, 1<<(t.format.Width()-1)-1))
	case "#fraction":
		return fmt.Sprint(1<<(p-1) - 1)
	}
	return word[1:]
}

func (t *theorem) floatOf(word string) softfloat.Bits {
	f, r := t.format, t.draws(word)
	power := func(e int) softfloat.Bits {
		x, _ := f.Scale(f.One(), e, softfloat.TowardZero)
		return x
	}
	switch word {
	case "B":
		x := power(pick(r, f.Prec-1, f.Prec-1, f.Prec, f.Prec-2, 0, f.MinExp(), f.MinExp()+f.Prec, f.MaxExp()))
		return pick(r, x, x, f.NextUp(x), f.NextDown(x))
	case "magic":
		return power(f.Prec - 1)
	case "belowhalf":
		return f.NextDown(power(-1))
	case "tick":
		return f.NextUp(power(-f.Prec))
	}
	x, _, err := f.Parse(word)
	if err != nil {
		panic("hunt: no constant " + word)
	}
	return x
}
