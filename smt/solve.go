// Package smt decides quantifier-free formulas over bit-vectors and floats. It knows no LLVM.
package smt

import (
	"fpverify/smt/internal/external"
	"fpverify/smt/internal/ladder"
)

type (
	Prover  = ladder.Prover
	Options = ladder.Options
	Pool    = external.Pool
	Config  = external.Config
)

var ErrTimeout = ladder.ErrTimeout

func New() *Prover           { return ladder.New() }
func NewPool(c Config) *Pool { return external.NewPool(c) }
