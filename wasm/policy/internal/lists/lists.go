// Package lists has the operations on lists that package slices lacks.
package lists

import "slices"

// Set returns the values as a set.
func Set(values []string) map[string]bool {
	set := make(map[string]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return set
}

// Without returns a new slice of the values that are not unwanted.
func Without(values, unwanted []string) []string {
	if len(values) == 0 || slices.Equal(values, unwanted) {
		return nil
	}
	set := Set(unwanted)
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return set[value] })
}

// Distinct returns a new slice with the first of each value.
func Distinct(values []string) []string {
	seen := make(map[string]struct{}, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		before := len(seen)
		seen[value] = struct{}{}
		return len(seen) == before
	})
}

// AppendOnce adds to a rising list, unless that ends with the number.
func AppendOnce(rising []int, n int) []int {
	if len(rising) > 0 && rising[len(rising)-1] == n {
		return rising
	}
	return append(rising, n)
}
