package ssa

// A Kernel is the body of an OpVectorLoop: steps that each do the same to every lane of a vector.
type Kernel struct {
	Size  uint8 // bytes in a lane
	Steps []Step
}

// A Step is one of:
//
//	OpParam   has argument A of the loop in every lane
//	OpLoad    reads at the address in argument B
//	OpStore   writes step A there
//	others    apply to step A, and to step B unless they take one operand
type Step struct {
	Op      Op
	IsFloat bool
	A, B    int
}

// The limits of a kernel, which every target has the registers for.
const (
	MaxKernelSteps = 14
	MaxKernelArgs  = 9
)
