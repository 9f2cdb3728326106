package filecheck

import "strings"

// A listing is the part of a function that the checks show without a gap.
type listing struct {
	// label is the line of the header. With the CHECK-SAME lines joined to it, it is split at the name.
	label         directive
	before, after string
	// attrs is what a "Function Attrs:" line above the label shows, or "".
	attrs     string
	attrsLine int
	body      []directive
	// gap is the directive that ends the unbroken lines early, if there is one.
	gap *directive
	// inPieces is set if a CHECK-SAME may skip text of the function, other than before its parameters.
	inPieces bool
}

// An outline sorts the directives of one RUN line. Each that asks for some text is in one of its fields.
type outline struct {
	listings map[string]*listing
	// outside holds those about what stands outside functions, such as a global variable.
	outside []entityCheck
	// strays belong to nothing, and are not read.
	strays []directive
	// adrift holds the lines of other directives that may match elsewhere than they are taken to.
	adrift []int
	// denials are the CHECK-NOT lines, but for those between two lines of a listing.
	denials []directive
	// bindings holds the last line that defines each capture.
	bindings map[string]int
}

// An entityCheck is a directive outside functions, with its CHECK-SAME lines joined to it.
type entityCheck struct {
	directive
	attrs    string
	inPieces bool
}

func readOutline(directives []directive) outline {
	o := outline{listings: make(map[string]*listing), bindings: make(map[string]int)}
	var open *listing
	var attrs *directive // a "Function Attrs:" line that awaits its function
	inEntity := false
	joined := 0 // the line that a CHECK-SAME continues
	for i, d := range directives {
		if d.suffix != "SAME" {
			joined = d.line
		}
		for _, name := range definedIn(d.pattern) {
			o.bindings[name] = joined
		}
		if d.suffix == "NOT" && (open == nil || len(open.body) == 0 || i+1 == len(directives) || directives[i+1].suffix != "NEXT") {
			o.denials = append(o.denials, d)
		}
		if d.suffix == "SAME" && open != nil && (len(open.body) > 0 || open.after != "" && open.after != "(" || d.pattern == "{{.*}}") {
			open.inPieces = true
		}
		if d.suffix == "NOT" || d.suffix == "EMPTY" || d.pattern == "{{.*}}" && d.suffix != "NEXT" {
			continue // these show no text
		}
		if d.suffix == "SAME" && inEntity {
			last := &o.outside[len(o.outside)-1]
			last.pattern, last.spaced, last.inPieces = last.pattern+" "+d.pattern, last.spaced+" "+d.spaced, true
			continue
		}
		before, name, after, isHeader := splitHeader(d)
		shownAttrs, attrsLine := "", 0
		if attrs != nil && (isHeader && o.listings[name] == nil || strings.HasPrefix(d.pattern, "declare ")) {
			shownAttrs, attrsLine = attrsIn(attrs.pattern), attrs.line
		} else if attrs != nil {
			o.strays = append(o.strays, *attrs)
		}
		attrs, inEntity = nil, false
		switch {
		case attrsIn(d.pattern) != "":
			open, attrs = nil, &d
		case isModuleLevel(d.pattern):
			open, inEntity, o.outside = nil, true, append(o.outside, entityCheck{directive: d, attrs: shownAttrs})
		case isHeader && o.listings[name] == nil:
			open = &listing{label: d, before: before, after: after, attrs: shownAttrs, attrsLine: attrsLine}
			o.listings[name] = open
		case open != nil && d.suffix == "SAME" && len(open.body) == 0:
			open.after += d.pattern
		case d.pattern == "}" && d.suffix != "SAME":
			open = nil
		case open != nil && !isHeader && (d.suffix == "NEXT" || (d.suffix == "" || d.suffix == "LABEL") && isBlockLabel(d.pattern)):
			open.body = append(open.body, d)
		default:
			if open != nil && !isHeader {
				open.gap = &d
			}
			open, o.strays = nil, append(o.strays, d)
		}
	}
	if attrs != nil {
		o.strays = append(o.strays, *attrs)
	}
	return o
}

// definedIn returns the captures that a pattern defines.
func definedIn(pattern string) (names []string) {
	for _, after := range strings.Split(pattern, "[[")[1:] {
		if name, _, defines := strings.Cut(after, ":"); defines && !strings.Contains(name, "]") {
			names = append(names, strings.TrimLeft(name, "["))
		}
	}
	return names
}

// attrsIn returns what a "Function Attrs:" line shows, or "".
func attrsIn(pattern string) string {
	if list, ok := strings.CutPrefix(strings.TrimLeft(pattern, "; "), "Function Attrs:"); ok {
		return strings.TrimSpace(list)
	}
	return ""
}

// splitHeader finds the function's name in "@f(" or "define … @f(…".
func splitHeader(d directive) (before, name, after string, ok bool) {
	pattern := strings.Replace(d.pattern, "{{[^@]+}}", "{{.*}}", 1)
	before, rest, ok := strings.Cut(pattern, "@")
	name, after = cutName(rest)
	switch {
	case !ok || name == "":
		ok = false
	case d.suffix == "LABEL":
	case d.suffix == "" || d.suffix == "NEXT":
		ok = strings.HasPrefix(before, "define") || d.suffix == "" && before == "" && strings.HasPrefix(after, "(")
	default:
		ok = false
	}
	return before, name, after, ok
}

// isBlockLabel knows "entry:", "[[ENTRY]]:" and "[[ENTRY:.*:]]".
func isBlockLabel(pattern string) bool {
	name, rest := cutName(pattern)
	return name != "" && rest == ":" ||
		strings.HasPrefix(pattern, "[[") && !strings.Contains(pattern, " ") &&
			(strings.HasSuffix(pattern, ":") || strings.HasSuffix(pattern, ":]]"))
}

func isModuleLevel(pattern string) bool {
	head, rest, _ := strings.Cut(pattern, " = ")
	return strings.HasPrefix(pattern, "attributes ") || strings.HasPrefix(pattern, "declare") ||
		strings.HasPrefix(pattern, "target ") || strings.HasPrefix(rest, "type ") ||
		rest != "" && (strings.HasPrefix(head, "@") || strings.HasPrefix(head, "$") || strings.Contains(head, ":@") && strings.HasPrefix(head, "[[")) ||
		strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "distinct !")
}
