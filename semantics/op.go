package semantics

import (
	"maps"
	"strings"
	"sync"

	"fpverify/internal/ir"
)

// An operation gives the result of an instruction or intrinsic from site.args.
type operation func(s *site) Value

// A family names its operations: instructions by opcode, and intrinsics in full but for their
// type suffixes.
type family map[string]operation

type operationTable struct{ instructions, intrinsics family }

var (
	tableOnce sync.Once
	table     operationTable
)

func operations() *operationTable {
	tableOnce.Do(func() {
		all := family{"freeze": freeze, "call": call}
		for _, f := range []family{
			floatArithmetic(), floatSigns(), floatComparisons(), minMax(), conversions(), reductions(),
			integerArithmetic(), integerIntrinsics(), vectors(), elementaryFunctions(), matrices(), hints(), pointers(), accesses(), transfers(),
		} {
			maps.Copy(all, f)
		}
		table = operationTable{family{}, family{}}
		for name, op := range all {
			if strings.HasPrefix(name, "llvm.") {
				table.intrinsics[name] = op
			} else {
				table.instructions[name] = op
			}
		}
	})
	return &table
}

// IntrinsicName returns a callee's name without its type suffixes.
func IntrinsicName(callee string) string {
	for {
		dot := strings.LastIndexByte(callee, '.')
		if dot < 0 || !isTypeSuffix(callee[dot+1:]) {
			return callee
		}
		callee = callee[:dot]
	}
}

func isTypeSuffix(word string) bool {
	stem := strings.TrimRight(word[:max(0, strings.IndexAny(word, "0123456789"))], "_")
	switch stem {
	case "i", "f", "fp", "bf", "ppcf", "p", "v", "nxv", "a":
		return true
	}
	return strings.HasPrefix(word, "sl_")
}

// lanewise makes an operation out of one on a lane of each operand. A scalar operand serves every
// lane. Poison spreads from every operand, and nnan and ninf apply.
func lanewise(f func(s *site, x []Lane) Lane) operation {
	return func(s *site) Value {
		return s.fill(s.in.Type, func(t *ir.Type, i int) Lane {
			x := s.startLane(i)
			result := f(s, x)
			result.Type = t
			return s.checked(result, x)
		})
	}
}

// lanewisePair is lanewise for an operation that returns a struct of two.
func lanewisePair(f func(s *site, x []Lane) (first, second Lane)) operation {
	return func(s *site) Value {
		n := s.laneCount(s.in.Type.Fields[0])
		v := make(Value, 2*n)
		for i := range n {
			x := s.startLane(i)
			first, second := f(s, x)
			v[i], v[n+i] = s.checked(first, x), s.checked(second, x)
		}
		return v
	}
}

// startLane returns lane i of each operand that has lanes.
func (s *site) startLane(i int) []Lane {
	s.lane, s.varies, s.operands = i, nil, make([]Lane, 0, len(s.args))
	for _, arg := range s.args {
		if len(arg) > 0 {
			s.operands = append(s.operands, arg[min(i, len(arg)-1)])
		}
	}
	return s.operands
}

// checked adds to a result the poison of its operands, and that of nnan and ninf.
func (s *site) checked(result Lane, operands []Lane) Lane {
	poison := s.B.False
	for _, x := range operands {
		poison = s.B.Or(poison, x.Poison, s.breaksFlags(x))
	}
	result.Poison = s.B.Or(poison, result.Poison, s.breaksFlags(result))
	return result
}

// immediate returns operand i, which must be an integer constant.
func (s *site) immediate(i int) uint64 {
	if arg := s.in.Args[i]; arg.Kind != ir.Scalar && arg.Kind != ir.Zero {
		unsupported("an operand that must be a constant")
	}
	return s.args[i][0].Term.Value.Lo
}
