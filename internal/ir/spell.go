package ir

import (
	"strconv"
	"strings"
)

func isDigit(c byte) bool { return c-'0' < 10 }

func isHexDigit(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 6 }

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// isNameByte reports whether c may stand in an unquoted name.
func isNameByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '.' || c == '_' || c == '-' || c == '$'
}

func all(s string, ok func(byte) bool) bool {
	for i := range len(s) {
		if !ok(s[i]) {
			return false
		}
	}
	return s != ""
}

func isNumber(s string) bool { return all(s, isDigit) }

// quoteName spells a name so that it can follow a sigil.
func quoteName(name string) string {
	if isNumber(name) || all(name, isNameByte) && !isDigit(name[0]) {
		return name
	}
	return quote(name)
}

// quote writes a string with LLVM's escapes, which leave printable ASCII only.
func quote(s string) string {
	const hex = "0123456789ABCDEF"
	b := append(make([]byte, 0, len(s)+2), '"')
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			b = append(b, '\\', hex[c>>4], hex[c&15])
		} else {
			b = append(b, c)
		}
	}
	return string(append(b, '"'))
}

func addrSpaceSuffix(addrSpace int) string {
	if addrSpace == 0 {
		return ""
	}
	return " addrspace(" + strconv.Itoa(addrSpace) + ")"
}

func mapSlice[T, U any](items []T, convert func(T) U) []U {
	if len(items) == 0 {
		return nil
	}
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

func joinParams(params []string, variadic bool) string {
	if variadic {
		params = append(params, "...")
	}
	return strings.Join(params, ", ")
}

func braces(fields []string, packed bool) string {
	s := "{}"
	if len(fields) > 0 {
		s = "{ " + strings.Join(fields, ", ") + " }"
	}
	if packed {
		return "<" + s + ">"
	}
	return s
}

// ParseName reads the name of a function as a person gives it: with or without "@", and in LLVM's
// quotes or bare.
func ParseName(text string) string {
	name := strings.TrimPrefix(text, "@")
	if l := newLexer("@" + name); strings.HasPrefix(name, `"`) {
		if l.next(); l.kind == tGlobal && l.off == len(l.src) {
			return l.text
		}
	}
	return name
}
