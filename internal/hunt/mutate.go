package hunt

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// mutate makes one small change to @tgt, and says which. It returns the text as it is if it finds none.
func mutate(r *rand.Rand, text string) (mutant, change string) {
	before, function, after := around(text, "tgt")
	words, names := tokens(function), locals(function)
	body := slices.Index(words, "\n")
	original, err := definition(text, "tgt")
	for try := 0; try < 200 && err == nil; try++ {
		at := body + r.IntN(len(words)-body)
		old := words[at]
		if fresh := mutateToken(r, old, names); fresh != old {
			mutant = before + strings.Join(words[:at], "") + fresh + strings.Join(words[at+1:], "") + after
			if f, err := definition(mutant, "tgt"); err == nil && f.String() != original.String() {
				return mutant, strconv.Quote(old) + " became " + strconv.Quote(fresh)
			}
		}
	}
	return text, ""
}

// kin lists words that can stand in for one another.
var kin = [...]string{
	"oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno", "eq ne sgt sge slt sle", "true false", "poison undef zeroinitializer",
	"fadd fsub fmul fdiv frem", "and or xor", "add sub", "sext zext", "sitofp uitofp", "fptosi fptoui", "lshr ashr",
	"minnum maxnum minimum maximum minimumnum maximumnum copysign",
	"fabs sqrt canonicalize floor ceil trunc round roundeven rint", "sin cos tan exp exp2 log log2",
}

func mutateToken(r *rand.Rand, token string, names []string) string {
	flag := pick(r, "nnan", "ninf", "nsz")
	switch {
	case isLocal(token):
		return pick(r, names...)
	case strings.HasPrefix(token, "@llvm."):
		parts := strings.Split(token, ".")
		parts[1] = relative(r, parts[1])
		return strings.Join(parts, ".")
	case strings.Contains(" nnan ninf nsz ", " "+token+" "):
		return pick(r, "", flag)
	case strings.Contains(" fadd fsub fmul fdiv frem fneg fcmp select phi call fpext fptrunc ", " "+token+" ") && r.IntN(2) == 0:
		return token + " " + flag
	case strings.HasPrefix(token, "0x"):
		at := pick(r, 2, 3, len(token)-1, 2+r.IntN(len(token)-2))
		return token[:at] + string("0123456789ABCDEF"[r.IntN(16)]) + token[at+1:]
	}
	if n, err := strconv.ParseInt(token, 10, 64); err == nil {
		return strconv.FormatInt(pick(r, n+1, n-1, -n, n^1<<r.IntN(10)), 10)
	}
	if x, err := strconv.ParseFloat(token, 64); err == nil && strings.Contains(token, ".") {
		return strconv.FormatFloat(pick(r, -x, -x, x+1, x-1, 2*x+4), 'e', 17, 64)
	}
	return relative(r, token)
}

func relative(r *rand.Rand, word string) string {
	for _, group := range kin {
		if words := strings.Fields(group); slices.Contains(words, word) {
			return pick(r, words...)
		}
	}
	return word
}
