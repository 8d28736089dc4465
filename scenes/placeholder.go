package scenes

import (
	"sync"

	"github.com/flintecs/flint/ecs"
)

// placeholders are numbered handles that entity fields hold until the entities exist. They let a reference be
// inherited, overridden and validated like any other field. The handles come from a world that serves nothing else.
type placeholders struct {
	mutex   sync.Mutex
	world   *ecs.World
	handles []ecs.Entity
	numbers map[ecs.Entity]int
}

func (p *placeholders) get(number int) ecs.Entity {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.world == nil {
		p.world, p.numbers = ecs.NewWorld(0), map[ecs.Entity]int{}
	}
	for len(p.handles) <= number {
		e, _ := p.world.Create() // It never holds more than this one.
		p.world.Destroy(e)
		p.numbers[e], p.handles = len(p.handles), append(p.handles, e)
	}
	return p.handles[number]
}

func (p *placeholders) number(e ecs.Entity) int {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.numbers[e]
}
