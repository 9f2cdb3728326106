package external

import (
	"math/big"
	"strconv"
	"strings"
)

// parseValues reads a reply to get-value, which must list just these names, in order.
func parseValues(reply string, names []string) ([]*big.Int, bool) {
	t := tokens(reply)
	if t.next() != "(" {
		return nil, false
	}
	values := make([]*big.Int, len(names))
	for i, name := range names {
		// |x| and x are the same symbol.
		if t.next() != "(" || strings.Trim(t.next(), "|") != strings.Trim(name, "|") {
			return nil, false
		}
		if values[i] = t.value(); values[i] == nil || t.next() != ")" {
			return nil, false
		}
	}
	return values, t.next() == ")" && t.next() == ""
}

// tokens is the unread part of an S-expression on one line.
type tokens string

// next returns a parenthesis, an atom, or "" at the end.
func (t *tokens) next() string {
	rest := strings.TrimLeft(string(*t), " \t")
	end := strings.IndexAny(rest, "() \t")
	switch {
	case strings.HasPrefix(rest, "|"):
		end = strings.IndexByte(rest[1:], '|') + 2
	case end == 0:
		end = 1
	case end < 0:
		end = len(rest)
	}
	*t = tokens(rest[end:])
	return rest[:end]
}

// value reads a Bool or BitVec literal, or returns nil.
func (t *tokens) value() *big.Int {
	switch token := t.next(); {
	case token == "false":
		return big.NewInt(0)
	case token == "true":
		return big.NewInt(1)
	case strings.HasPrefix(token, "#b"):
		return natural(token[2:], 2)
	case strings.HasPrefix(token, "#x"):
		return natural(token[2:], 16)
	case token == "(" && t.next() == "_":
		digits, isBits := strings.CutPrefix(t.next(), "bv")
		width, err := strconv.Atoi(t.next())
		if n := natural(digits, 10); isBits && err == nil && n != nil && n.BitLen() <= width && t.next() == ")" {
			return n
		}
	}
	return nil
}

func natural(digits string, base int) *big.Int {
	n, ok := new(big.Int).SetString(digits, base)
	if !ok || strings.ContainsAny(digits, "+-") {
		return nil
	}
	return n
}
