package render

import (
	"cmp"
	"slices"
)

// ranked is an item's number, with the key to sort it by. Of two with one key, the one made first has the lower age.
type ranked struct {
	key       uint64
	item, age uint32
}

func (a ranked) compare(b ranked) int {
	return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.age, b.age))
}

// placeIn returns how many of a sorted list come before an entry.
func placeIn(list []ranked, entry ranked) (low int) {
	for high := len(list); low < high; {
		middle := int(uint(low+high) >> 1)
		if at := &list[middle]; at.key < entry.key || at.key == entry.key && at.age < entry.age {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// without takes some of a list's entries out of it. Both are sorted.
func without(list, gone []ranked) []ranked {
	kept := list[:0]
	for _, entry := range gone {
		at := placeIn(list, entry)
		kept, list = append(kept, list[:at]...), list[at+1:]
	}
	return append(kept, list...)
}

// merge puts entries into a list, each before any that it ties with. Both are sorted.
func merge(list, come []ranked) []ranked {
	rest := len(list)
	list = append(list, come...)
	for i := len(come) - 1; i >= 0 && rest > 0; i-- {
		at := placeIn(list[:rest], come[i])
		copy(list[at+i+1:], list[at:rest])
		if list[at+i], rest = come[i], at; rest == 0 {
			copy(list, come[:i])
		}
	}
	return list
}

// radixSort sorts stably by key, in one pass for each byte in which the keys differ.
// It returns the sorted list and the one to pass as spare next time.
func radixSort(list, spare []ranked) (sorted, rest []ranked) {
	var differing uint64
	inOrder := true
	for i := 1; i < len(list); i++ {
		differing |= list[i].key ^ list[0].key
		inOrder = inOrder && list[i-1].key <= list[i].key
	}
	if inOrder {
		return list, spare
	}
	spare = slices.Grow(spare[:0], len(list))[:len(list)]
	for shift := uint(0); shift < 64; shift += 8 {
		if uint8(differing>>shift) == 0 {
			continue
		}
		var starts [256]uint32
		for i := range list {
			starts[uint8(list[i].key>>shift)]++
		}
		var total uint32
		for digit, count := range &starts {
			starts[digit], total = total, total+count
		}
		for _, entry := range list {
			digit := uint8(entry.key >> shift)
			spare[starts[digit]] = entry
			starts[digit]++
		}
		list, spare = spare, list
	}
	return list, spare
}
