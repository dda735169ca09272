package quince_test

import (
	"fmt"
	"log"
	"path/filepath"

	"quince"
)

func ExampleBuild() {
	result, err := quince.Build("examples/hello.ts", quince.Options{Target: "linux-arm64", Strip: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q from %s\n", result.Output[:4], filepath.Base(result.Sources[0]))
	// Output: "\x7fELF" from hello.ts
}
