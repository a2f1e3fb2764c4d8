package suffix

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNextEqualsSearchingTheText(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var x Index
	found, missed := 0, 0
	for round := range 400 {
		alphabet := []string{"a", "ab", "aaaaaaab", "\x00a\xff"}[round%4]
		random := func(length int) string {
			text := make([]byte, length)
			for i := range text {
				text[i] = alphabet[rng.IntN(len(alphabet))]
			}
			return string(text)
		}
		text := random(rng.IntN([]int{5, 130, 1100}[round%3]))
		x.Build(text)
		for range 200 {
			piece, from := random(1+rng.IntN(12)), rng.IntN(len(text)+1)
			want := strings.Index(text[from:], piece)
			if want >= 0 {
				want, found = want+from, found+1
			} else {
				missed++
			}
			if got := x.Next(piece, from); got != want {
				t.Fatalf("%q from %d in %q: got %d, want %d", piece, from, text, got, want)
			}
		}
	}
	if found < 10_000 || missed < 10_000 {
		t.Errorf("the cases are one-sided: %d found, %d missed", found, missed)
	}
}
