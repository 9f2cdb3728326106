//go:build manual

package main

import (
	"log"
	"os"

	"github.com/spf13/cobra/doc"
)

// Built with -tags manual, the program writes its manual pages into the folder that it is given,
// and does nothing else. That keeps the generator out of the product, which must start fast.
func init() {
	root := newRootCommand(false)
	root.Short = "Prove or refute floating-point rewrites of LLVM IR"
	root.DisableAutoGenTag = true
	header := &doc.GenManHeader{Section: "1", Source: "fpverify " + version, Manual: "fpverify Manual"}
	if err := doc.GenManTree(root, header, os.Args[1]); err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}
