// Package tamper lets quince's own tests make the compiler go wrong, or take its rare paths, on purpose.
// Nothing outside this module can import it.
package tamper

import (
	"quince/ssa"
	"quince/ssa/facts"
)

// Hooks are the places where a test can interfere with a build.
type Hooks struct {
	// Falsify is the facts.Options field of that name.
	Falsify func(in *facts.Instance, v *ssa.Value, transfer func() facts.Type) facts.Type
	// Fails says whether a guard, by its number in the program, is to fail whatever it finds.
	Fails func(guard int) bool
}
