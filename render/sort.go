package render

import "slices"

// ranked is an index into the items, with the key to sort it by.
type ranked struct {
	key  uint64
	item uint32
}

// radixSort sorts stably, in one pass for each byte in which the keys differ.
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
