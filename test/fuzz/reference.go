package main

import (
	_ "embed"
	"encoding/json"
	"io"
	"os"
	"os/exec"
)

//go:embed reference.cjs
var referenceSource string

// A reference is a Node process that runs one program after another.
type reference struct {
	command *exec.Cmd
	input   io.WriteCloser
	answers *json.Decoder
}

// An outcome is what a program did.
type outcome struct {
	Output  string
	Code    int
	Invalid string // why Node could not tell
}

func startReference(node string) (*reference, error) {
	r := &reference{command: exec.Command(node, "-e", referenceSource)}
	r.command.Stderr = os.Stderr
	output, err := r.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if r.input, err = r.command.StdinPipe(); err != nil {
		return nil, err
	}
	r.answers = json.NewDecoder(output)
	return r, r.command.Start()
}

func (r *reference) run(p program) (o outcome, err error) {
	if err = json.NewEncoder(r.input).Encode(p.javaScript()); err == nil {
		err = r.answers.Decode(&o)
	}
	return o, err
}

func (r *reference) stop() {
	_ = r.input.Close() // which ends it
	_ = r.command.Wait()
}
