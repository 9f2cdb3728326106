package filecheck

import (
	"regexp"
	"slices"
	"strings"
)

// translate returns a pattern as a regular expression, in which a use of a capture matches anything.
// It is nil for a malformed pattern. The pattern is bound if its meaning depends on another
// directive, or another's on it: it uses a capture, or names an attribute group or a node.
func translate(pattern string) (re *regexp.Regexp, bound bool) {
	var text strings.Builder
	bound = numbered().MatchString(pattern)
	for rest := pattern; rest != ""; {
		switch {
		case strings.HasPrefix(rest, "{{"):
			var regex string
			regex, rest, _ = strings.Cut(rest[2:], "}}")
			text.WriteString("(?:" + regex + ")")
		case strings.HasPrefix(rest, "[[") && !strings.HasPrefix(rest, "[[["):
			end := captureEnd(rest)
			if end < 3 {
				return nil, true
			}
			p := newPiece(pattern[:len(pattern)-len(rest)], rest[2:end])
			if p.regex == "" || p.name == "" || p.name[0] == '#' {
				p.regex, bound = ".*", true
			}
			bound, rest = bound || p.sigil != '@' && p.sigil != '%', rest[end+2:]
			text.WriteString("(?:" + p.regex + ")")
		case rest[0] == ' ':
			text.WriteString(" *")
			rest = rest[1:]
		default:
			text.WriteString(regexp.QuoteMeta(rest[:1]))
			rest = rest[1:]
		}
	}
	re, _ = regexp.Compile("(?m)" + text.String())
	return re, bound
}

// shows reports whether a pattern asks for nothing but whole words of one of the known lines.
func shows(pattern string, known ...string) bool {
	if pattern == "" {
		return true
	}
	if isNameByte(pattern[0]) {
		pattern = `{{^|[^-\w.$]}}` + pattern
	}
	if isNameByte(pattern[len(pattern)-1]) {
		pattern += `{{$|[^-+\w.$]}}`
	}
	re, bound := translate(pattern)
	return re != nil && !bound && slices.ContainsFunc(known, func(line string) bool {
		line, _, _ = strings.Cut(line, ";")
		return re.MatchString(strings.Join(strings.Fields(line), " "))
	})
}

// mayMatch returns a test that holds for each text in which FileCheck would find the pattern.
func mayMatch(pattern string) func(text string) bool {
	re, _ := translate(pattern)
	if re == nil || strings.Contains(pattern, "#") { // the printer writes groups out
		return func(string) bool { return true }
	}
	return re.MatchString
}

// hidesText reports whether a pattern that shows one of the known lines stops short of its end, or has
// a wildcard past the name that it begins with.
func hidesText(pattern string, known []string) bool {
	if !shows(pattern+"{{$}}", known...) {
		return true
	}
	if head, rest, ok := strings.Cut(pattern, " = "); ok && strings.Contains(head, "@") {
		pattern = rest
	}
	pieces, err := splitPattern(pattern)
	return err != nil || len(pieces) > 1
}

// admits reports whether the regular expression of a capture, if it has one, matches a name.
func admits(regex, ref string) bool {
	if regex == "" || regex == "%.*" {
		return true
	}
	re, err := regexp.Compile("^[%@]?(?:" + regex + ")$")
	return err == nil && re.MatchString(ref)
}
