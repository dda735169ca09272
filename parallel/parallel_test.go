package parallel

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMapKeepsTheOrder(t *testing.T) {
	words := strings.Fields("a bb ccc dddd eeeee")
	lengths, err := Map(words, func(word string) (int, error) {
		if len(word) > 2 {
			return len(word), errors.New(word)
		}
		return len(word), nil
	})
	assert.Equal(t, []int{1, 2, 3, 4, 5}, lengths)
	assert.EqualError(t, err, "ccc")
}

func TestPanicBecomesAnError(t *testing.T) {
	assert.ErrorContains(t, Each([]string{"oops"}, func(word string) error { panic(word) }), "internal error: oops")
}
