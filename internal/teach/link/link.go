// Package link writes the address at which the playground opens on a pair. The page's link.js
// reads it.
package link

import (
	"net/url"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics"
)

// DefaultHost is where `fpverify serve` listens unless it is told otherwise.
const DefaultHost = "127.0.0.1:8754"

// To returns the link to a pair under a configuration, in the playground at base.
func To(base string, source, target *ir.Function, config semantics.Config) string {
	fields := url.Values{"source": {strings.TrimSpace(source.Standalone())}, "target": {strings.TrimSpace(target.Standalone())}}
	if config.NaN != "" && config.NaN != semantics.ModelOfTriple(source.Module.Triple) {
		fields.Set("nan", string(config.NaN))
	}
	if words := Switches(config); words != nil {
		fields.Set("switches", strings.Join(words, " "))
	}
	base, _, _ = strings.Cut(base, "#")
	return base + "#v=1&" + fields.Encode()
}
