package attr

import (
	"strings"

	"fpverify/internal/ir"
)

// PointerParts is a set of what can be captured of a pointer.
type PointerParts uint8

// The parts. The address includes whether it is null, and provenance that for reading.
const (
	AddressIsNull  PointerParts = 1
	Address                     = AddressIsNull | 2
	readProvenance PointerParts = 4
	provenance                  = readProvenance | 8
	WholePointer                = Address | provenance
)

var pointerParts = map[string]PointerParts{
	"address_is_null": AddressIsNull, "address": Address, "read_provenance": readProvenance, "provenance": provenance,
}

// Captures returns the parts that all of the attributes let be captured: in the result, or else elsewhere.
func Captures(attrs ir.Attrs, inResult bool) PointerParts {
	all := WholePointer
	for _, a := range attrs {
		if a.Name != "captures" && a.Name != "nocapture" {
			continue
		}
		list, ofResult, differs := strings.Cut(strings.ReplaceAll(a.Text, " ", ""), "ret:")
		if differs && inResult {
			list = ofResult
		}
		var allowed PointerParts
		for name := range strings.SplitSeq(list, ",") {
			allowed |= pointerParts[name]
		}
		all &= allowed
	}
	return all
}
