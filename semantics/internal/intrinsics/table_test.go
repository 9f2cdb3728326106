package intrinsics_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/semantics"
	"fpverify/semantics/internal/intrinsics"
	"fpverify/smt"
)

// A signature lets through more types than LLVM does. Those must be run or refused, with no panic.
func TestOddTypesAreRunOrRefused(t *testing.T) {
	signatures, random, b := intrinsics.Signatures(), rand.New(rand.NewPCG(4, 0)), smt.NewBuilder()
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	shaped := func(element string) string {
		if shape := pick("", "1", "2", "3", "4", "4", "4", "vscale x 4"); shape != "" {
			return "<" + shape + " x " + element + ">"
		}
		return element
	}
	repeats, ran := 40, 0
	if testing.Short() {
		repeats = 3
	}
	for _, name := range slices.Sorted(maps.Keys(signatures)) {
		for range repeats {
			types, result, params, args := map[rune]string{'v': "void", 'p': "ptr"}, "", []string{}, []string{}
			for i, letter := range strings.NewReplacer(":", "", "*", "???").Replace(signatures[name]) {
				switch {
				case types[letter] != "":
				case strings.ContainsRune("FG", letter):
					types[letter] = shaped(pick("half", "bfloat", "float", "double"))
				case strings.ContainsRune("IJ", letter):
					types[letter] = shaped(pick("i1", "i7", "i8", "i16", "i32", "i64"))
				case strings.ContainsRune("mg", letter):
					types[letter] = pick(shaped("i1"), "i8")
				case strings.ContainsRune("su", letter):
					types[letter] = result
				case strings.ContainsRune("A?", letter):
					types[letter] = shaped(pick("i1", "i32", "float"))
				default:
					types[letter] = pick("i1", "i32", "i64", map[bool]string{true: "float", false: "i8"}[letter == 'e'])
				}
				switch {
				case i == 0:
					result = types[letter]
				case letter == 't':
					args = append(args, "metadata !"+pick(`"oeq"`, `"Float8E5M2"`, `"round.upward"`))
				case letter == 'k' || letter == 'r':
					args = append(args, "i32 "+pick("0", "4", "9", "-1"))
				default:
					params = append(params, types[letter]+" "+argumentName(i))
					args = append(args, params[len(params)-1])
				}
			}
			call := fmt.Sprintf("call %s @%s(%s)", result, name, strings.Join(args, ", "))
			file, err := ir.Parse("odd.ll", fmt.Sprintf("define void @f(%s) {\n%s\nret void\n}", strings.Join(params, ", "), call))
			if err != nil || len(file.Errors) > 0 {
				continue
			}
			func() {
				defer func() {
					if fault := recover(); fault != nil {
						t.Errorf("%s: %v", call, fault)
					}
				}()
				b.Reset(false)
				f := file.Module.Function("f")
				if w, err := semantics.NewWorld(b, semantics.Scenario{Assume: true}, f); err == nil {
					if _, err = w.Run(f, semantics.Source); err == nil && intrinsics.Describes(f.Blocks[0].Instrs[0]) {
						ran++
					}
				}
			}()
		}
	}
	if ran < len(signatures)*repeats/4 {
		t.Errorf("only %d calls ran", ran)
	}
}
