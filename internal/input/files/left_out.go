package files

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

var traces = sync.OnceValue(func() (t struct{ setting, laterHunk *regexp.Regexp }) {
	t.setting = regexp.MustCompile(`target\s+(?:triple|datalayout)\s*=\s*"[^"]+"|!"SemanticInterposition"`)
	t.laterHunk = regexp.MustCompile(`(?m)^[ \t>]*@@ -[\d,]+ \+(?:[2-9]|1\d)`)
	return t
})

// leftOut returns the assumptions under which the code that unwrap took from a text is all that
// bears on its functions. Unlike a symbol, a setting of the module is not missed by the reader.
func leftOut(text, code string) (assumes []string) {
	if code == text {
		return nil
	}
	read, isDiff := strings.Split(code, "\n"), false
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimLeft(line, " \t>")
		isDiff = isDiff || strings.HasPrefix(line, "+") && i < len(read) && strings.TrimSpace(read[i]) != ""
		isRemoved := strings.HasPrefix(line, "-") && !strings.HasPrefix(line, "- ")
		if setting := traces().setting.FindString(line); assumes == nil && !isRemoved && !strings.Contains(code, setting) {
			assumes = []string{fmt.Sprintf("`%s` on line %d, which is not read, does not apply", setting, i+1)}
		}
	}
	showsTarget := strings.Contains(code, "target triple") && strings.Contains(code, "target datalayout")
	if isDiff && !showsTarget && traces().laterHunk.MatchString(text) {
		assumes = append(assumes, "the lines that the diff leaves out give no triple or data layout")
	}
	return assumes
}
