//! Where a chart's boxes and arrows go. The `elkrs` crate does the work.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use serde_json::{Value, json};

/// Room inside a box, round the boxes that it holds.
const PADDING: f32 = 12.0;

/// A box to be placed. The first is the whole chart, and each comes after its parent.
#[derive(Clone, PartialEq)]
pub(super) struct Node {
    pub parent: usize,
    /// Of its own writing, which heads it if it holds others.
    pub size: Vec2,
}

#[derive(Clone, PartialEq)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: Vec2,
}

/// A bit for each level of nesting, outermost lowest: whether its states flow to the right, and not down.
pub(super) type Flow = u8;
pub(super) const FLOWS: std::ops::Range<Flow> = 0..8;

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub boxes: Vec<Rect>,
    /// Each edge's corners, and the middle of its label.
    pub routes: Vec<(Vec<Pos2>, Pos2)>,
}

struct Graph<'a> {
    nodes: &'a [Node],
    edges: &'a [Edge],
}

impl Graph<'_> {
    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| (node > 0).then(|| self.nodes[node].parent))
    }

    /// The innermost box that holds both ends; for a loop, the box round its state.
    fn holder(&self, edge: &Edge) -> usize {
        let shared =
            self.lineage(edge.from).find(|&node| self.lineage(edge.to).any(|other| other == node)).unwrap_or(0);
        if edge.from == edge.to { self.nodes[shared].parent } else { shared }
    }

    /// A box can flow its own way only if no arrow crosses its edge.
    fn is_crossed(&self, holder: usize) -> bool {
        let is_deep = |end: usize| end != holder && self.nodes[end].parent != holder;
        self.edges.iter().any(|edge| self.holder(edge) == holder && (is_deep(edge.from) || is_deep(edge.to)))
    }

    fn node(&self, n: usize, flow: Flow, joined: bool) -> Value {
        let own = if flow & 1 == 0 { "DOWN" } else { "RIGHT" };
        let (size, joined) = (self.nodes[n].size, joined || self.is_crossed(n));
        let children = (1..self.nodes.len()).filter(|&child| self.nodes[child].parent == n);
        let children: Vec<Value> =
            children.map(|child| self.node(child, if joined { flow } else { flow >> 1 }, joined)).collect();
        let edge = |(k, edge): (usize, &Edge)| {
            let label = json!({ "text": "-", "width": edge.label.x, "height": edge.label.y, "layoutOptions": { "elk.edgeLabels.inline": edge.from != edge.to } });
            json!({ "id": format!("e{k}"), "sources": [format!("n{}", edge.from)], "targets": [format!("n{}", edge.to)], "labels": [label] })
        };
        let edges: Vec<Value> =
            self.edges.iter().enumerate().filter(|(_, edge)| self.holder(edge) == n).map(edge).collect();
        // A joined layout that flows down takes the least size turned on its side.
        let least =
            if joined && own == "DOWN" && n > 0 && self.is_crossed_above(n) { vec2(size.y, size.x) } else { size };
        let options = json!({
            "elk.algorithm": "layered",
            "elk.direction": own,
            "elk.hierarchyHandling": if joined { "INCLUDE_CHILDREN" } else { "SEPARATE_CHILDREN" },
            "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
            "elk.padding": format!("[top={},left={PADDING},bottom={PADDING},right={PADDING}]", size.y + 4.0),
            "elk.nodeSize.constraints": if children.is_empty() { "[]" } else { "[MINIMUM_SIZE]" },
            "elk.nodeSize.minimum": format!("({},{})", least.x, least.y),
            "elk.spacing.nodeNode": 18,
            "elk.spacing.componentComponent": 18,
            "elk.spacing.edgeNode": 12,
            "elk.spacing.nodeSelfLoop": 14,
            "elk.layered.spacing.nodeNodeBetweenLayers": 12,
            "elk.layered.spacing.edgeNodeBetweenLayers": 10,
            "elk.layered.spacing.edgeEdgeBetweenLayers": 6,
        });
        json!({ "id": format!("n{n}"), "width": size.x, "height": size.y, "layoutOptions": options, "children": children, "edges": edges })
    }

    fn is_crossed_above(&self, n: usize) -> bool {
        self.lineage(n).skip(1).any(|holder| self.is_crossed(holder))
    }
}

/// Boxes are placed from their parent's corner, and arrows from that of the box that holds them.
fn read(placed: &Value, origin: Vec2, layout: &mut Layout) -> Option<()> {
    let point = |it: &Value| Some(pos2(it["x"].as_f64()? as f32, it["y"].as_f64()? as f32));
    let size = |it: &Value| Some(vec2(it["width"].as_f64()? as f32, it["height"].as_f64()? as f32));
    let index = |it: &Value| it["id"].as_str()?.get(1..)?.parse::<usize>().ok();
    let list = |it: &Value| it.as_array().cloned().unwrap_or_default();
    let corner = point(placed).unwrap_or_default() + origin;
    *layout.boxes.get_mut(index(placed)?)? = Rect::from_min_size(corner, size(placed)?);
    for edge in list(&placed["edges"]) {
        let corners = |it: &Value| {
            [vec![it["startPoint"].clone()], list(&it["bendPoints"]), vec![it["endPoint"].clone()]].concat()
        };
        let points = list(&edge["sections"])
            .iter()
            .flat_map(corners)
            .map(|it| Some(point(&it)? + corner.to_vec2()))
            .collect::<Option<Vec<_>>>()?;
        let label = point(&edge["labels"][0])? + corner.to_vec2() + size(&edge["labels"][0])? / 2.0;
        *layout.routes.get_mut(index(&edge)?)? = (Some(points).filter(|points| points.len() > 1)?, label);
    }
    list(&placed["children"]).iter().try_for_each(|child| read(child, corner.to_vec2(), layout))
}

/// A chart that the crate cannot place is set out in a column, with straight arrows.
pub(super) fn lay_out(nodes: &[Node], edges: &[Edge], flow: Flow) -> Layout {
    let input = Graph { nodes, edges }.node(0, flow, false).to_string();
    let placed = std::panic::catch_unwind(|| elkrs::create_elk().layout_json(&input)).ok().and_then(Result::ok);
    let mut layout = Layout { boxes: vec![Rect::ZERO; nodes.len()], routes: vec![Default::default(); edges.len()] };
    if placed.and_then(|placed| read(&placed, Vec2::ZERO, &mut layout)).is_none() {
        stack(nodes, 0, Pos2::ZERO, &mut layout.boxes);
        let route = |edge: &Edge| {
            let ends = [edge.from, edge.to].map(|end| layout.boxes[end].right_top() + vec2(0.0, 12.0));
            let out = ends[0].lerp(ends[1], 0.5) + vec2(edge.label.x / 2.0 + 20.0, 0.0);
            (vec![ends[0], out, ends[1]], out)
        };
        layout.routes = edges.iter().map(route).collect();
    }
    layout
}

fn stack(nodes: &[Node], n: usize, corner: Pos2, boxes: &mut [Rect]) {
    boxes[n] = Rect::from_min_size(corner, nodes[n].size);
    for child in (1..nodes.len()).filter(|&child| nodes[child].parent == n) {
        stack(nodes, child, pos2(corner.x + PADDING, boxes[n].bottom()), boxes);
        boxes[n] = boxes[n].union(boxes[child].expand(PADDING));
    }
}
