import { Graph, layout } from '@dagrejs/dagre';
import { clsx } from 'clsx';
import { useMemo } from 'react';
import type { TaskGraphProps } from './task-graph.tsx';

const NODE = { width: 184, height: 72 };
type Shape = [id: string, needs: string[]][];

function arrange(shape: Shape) {
  // The best ranking takes seconds on hundreds of tasks.
  const ranker = shape.length > 80 ? 'longest-path' : 'network-simplex';
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 14, ranksep: 40, marginx: 16, marginy: 16, ranker });
  // Dagre keeps nodes in plain objects, where an id such as "constructor" is taken.
  const keys = new Map(shape.map(([id], index) => [id, `n${index}`]));
  for (const key of keys.values()) graph.setNode(key, { ...NODE });
  const links = shape.flatMap(([to, needs]) =>
    needs.flatMap((from) => {
      const [v, w] = [keys.get(from), keys.get(to)];
      return v && w ? [{ from, to, v, w }] : [];
    }),
  );
  // Dagre puts the later edge on top.
  for (const { v, w } of links.toReversed()) graph.setEdge(v, w, {});
  layout(graph);

  const edges = links.map(({ from, to, v, w }) => {
    const [start, end] = [graph.node(v), graph.node(w)];
    const points: { x: number; y: number }[] = [
      { x: start.x + NODE.width / 2, y: start.y },
      ...graph.edge(v, w).points.slice(2, -2),
      { x: end.x - NODE.width / 2 - 2, y: end.y },
    ];
    const path = points.map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${(last.x + x) / 2},${last.y} ${(last.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
    });
    return { from, to, key: v + w, path: path.join('') };
  });
  const places = new Map(
    [...keys].map(([id, key]) => {
      const { x, y } = graph.node(key);
      return [id, { left: x - NODE.width / 2, top: y - NODE.height / 2, ...NODE }];
    }),
  );
  const { width, height } = graph.graph();
  return { size: { width, height }, places, edges };
}

export default function TaskGraphDrawn({ tasks, selected, onSelect, className }: TaskGraphProps) {
  // A change of state leaves the shape, and so the layout, as it is.
  const shape = JSON.stringify(tasks.map(({ id, needs }) => [id, [...new Set(needs)]]));
  const { size, places, edges } = useMemo(() => arrange(JSON.parse(shape)), [shape]);
  return (
    <div className={clsx('flex overflow-auto rounded-lg border bg-sunken/30', className)}>
      <div className="relative m-auto shrink-0" style={size}>
        <svg aria-hidden="true" className="absolute inset-0 size-full fill-none" strokeWidth={1.5}>
          <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
            <path d="M2 1l5 3-5 3z" fill="context-stroke" />
          </marker>
          {edges.map(({ from, to, key, path }) => (
            <path
              key={key}
              d={path}
              markerEnd="url(#arrow)"
              className={from === selected || to === selected ? 'stroke-accent' : 'stroke-line-strong'}
            />
          ))}
        </svg>
        <ul aria-label="Task graph">
          {tasks.map(({ id, title, needs, badge }) => (
            <li key={id} className="absolute" style={places.get(id)}>
              <button
                type="button"
                title={title}
                aria-current={id === selected}
                onClick={() => onSelect(id)}
                className={clsx(
                  'flex size-full flex-col gap-0.5 rounded-lg border bg-surface px-2.5 py-1.5 text-left text-xs',
                  id === selected
                    ? 'border-accent ring-1 ring-accent'
                    : 'border-line-strong/60 hover:border-line-strong',
                )}
              >
                <span className="flex h-5 w-full items-center justify-between gap-1">
                  <span className="truncate font-mono text-muted">{id}</span>
                  {badge}
                </span>
                <span className="line-clamp-2 font-medium">{title}</span>
                {needs.length > 0 && <span className="sr-only">after {needs.join(', ')}</span>}
              </button>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
