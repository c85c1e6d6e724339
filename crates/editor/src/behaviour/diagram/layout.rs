//! Where a chart's boxes and arrows go. The `elkrs` crate does the work, and speaks JSON.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use serde_json::{Value, json};

/// The room inside a box, round the boxes that it holds.
const PADDING: f32 = 12.0;
/// The node that stands for the whole chart.
pub(super) const WHOLE_CHART: usize = 0;

/// A box to be placed.
#[derive(Clone, PartialEq)]
pub(super) struct Node {
    pub parent: usize,
    /// The size of its own writing, which is its heading if it holds other boxes.
    pub size: Vec2,
}

/// An arrow between two nodes.
#[derive(Clone, PartialEq)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub label_size: Vec2,
}

/// The boxes and arrows to be placed. The first node is [`WHOLE_CHART`], and each other comes after its parent.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

/// Which way states follow one another at each level of nesting: a set bit for right, outermost level lowest.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Flow(u8);

impl Flow {
    const LEVELS: u32 = 3;

    /// Every flow, the plainest first.
    pub(super) fn all() -> impl Iterator<Item = Flow> {
        (0..1 << Flow::LEVELS).map(Flow)
    }

    fn is_downwards(self) -> bool {
        self.0 & 1 == 0
    }

    fn one_level_in(self) -> Flow {
        Flow(self.0 >> 1)
    }
}

/// The way that an arrow takes.
#[derive(Clone, Default)]
pub(super) struct Route {
    pub corners: Vec<Pos2>,
    pub label_centre: Pos2,
}

/// A place for each node of a graph, and a route for each edge.
#[derive(Clone, Default)]
pub(super) struct Layout {
    pub boxes: Vec<Rect>,
    pub routes: Vec<Route>,
}

impl Layout {
    /// Moves everything by the same amount.
    pub(super) fn translate(&mut self, offset: Vec2) {
        for rect in &mut self.boxes {
            *rect = rect.translate(offset);
        }
        for route in &mut self.routes {
            route.label_centre += offset;
            for corner in &mut route.corners {
                *corner += offset;
            }
        }
    }
}

impl Graph {
    /// Places the graph. One that `elkrs` cannot place is set out in a column, with straight arrows.
    pub(super) fn lay_out(&self, flow: Flow) -> Layout {
        self.lay_out_with_elk(flow).unwrap_or_else(|| self.lay_out_in_column())
    }

    fn lay_out_with_elk(&self, flow: Flow) -> Option<Layout> {
        let request = self.node_as_json(WHOLE_CHART, flow, false).to_string();
        let Ok(Ok(answer)) = std::panic::catch_unwind(|| elkrs::create_elk().layout_json(&request)) else {
            return None;
        };
        let mut layout =
            Layout { boxes: vec![Rect::ZERO; self.nodes.len()], routes: vec![Route::default(); self.edges.len()] };
        read_node(&answer, Vec2::ZERO, &mut layout)?;
        Some(layout)
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        (WHOLE_CHART + 1..self.nodes.len()).filter(move |&child| self.nodes[child].parent == parent)
    }

    fn self_and_ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(
            Some(node),
            |&node| if node == WHOLE_CHART { None } else { Some(self.nodes[node].parent) },
        )
    }

    /// The innermost box that holds both ends of an edge. For a loop, it is the box round its state.
    fn container_of(&self, edge: &Edge) -> usize {
        if edge.from == edge.to {
            return self.nodes[edge.from].parent;
        }
        let holds_target = |&node: &usize| self.self_and_ancestors(edge.to).any(|other| other == node);
        self.self_and_ancestors(edge.from).find(holds_target).unwrap_or(WHOLE_CHART)
    }

    /// Whether an arrow in this box crosses the border of one of its children, which must then all flow its way.
    fn has_crossing_edge(&self, container: usize) -> bool {
        let is_deep = |end: usize| end != container && self.nodes[end].parent != container;
        self.edges.iter().any(|edge| self.container_of(edge) == container && (is_deep(edge.from) || is_deep(edge.to)))
    }

    /// A node with all that it holds. `is_parent_joined` says whether its parent is laid out as one with its contents.
    fn node_as_json(&self, node: usize, flow: Flow, is_parent_joined: bool) -> Value {
        let size = self.nodes[node].size;
        let is_joined = is_parent_joined || self.has_crossing_edge(node);
        let inner_flow = if is_joined { flow } else { flow.one_level_in() };
        let children: Vec<Value> =
            self.children(node).map(|child| self.node_as_json(child, inner_flow, is_joined)).collect();
        let mut edges = Vec::new();
        for (index, edge) in self.edges.iter().enumerate() {
            if self.container_of(edge) == node {
                edges.push(edge_as_json(index, edge));
            }
        }
        // Within a joined layout that flows down, `elkrs` reads the least size turned on its side.
        let least_size = if is_parent_joined && flow.is_downwards() { vec2(size.y, size.x) } else { size };
        let options = json!({
            "elk.algorithm": "layered",
            "elk.direction": if flow.is_downwards() { "DOWN" } else { "RIGHT" },
            "elk.hierarchyHandling": if is_joined { "INCLUDE_CHILDREN" } else { "SEPARATE_CHILDREN" },
            "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
            "elk.padding": format!("[top={},left={PADDING},bottom={PADDING},right={PADDING}]", size.y + 4.0),
            "elk.nodeSize.constraints": if children.is_empty() { "[]" } else { "[MINIMUM_SIZE]" },
            "elk.nodeSize.minimum": format!("({},{})", least_size.x, least_size.y),
            "elk.spacing.nodeNode": 18,
            "elk.spacing.componentComponent": 18,
            "elk.spacing.edgeNode": 12,
            "elk.spacing.nodeSelfLoop": 14,
            "elk.layered.spacing.nodeNodeBetweenLayers": 12,
            "elk.layered.spacing.edgeNodeBetweenLayers": 10,
            "elk.layered.spacing.edgeEdgeBetweenLayers": 6,
        });
        json!({
            "id": format!("n{node}"),
            "width": size.x,
            "height": size.y,
            "layoutOptions": options,
            "children": children,
            "edges": edges,
        })
    }

    fn lay_out_in_column(&self) -> Layout {
        let mut boxes = vec![Rect::ZERO; self.nodes.len()];
        self.stack(WHOLE_CHART, Pos2::ZERO, &mut boxes);
        let mut routes = Vec::new();
        for edge in &self.edges {
            let tail = boxes[edge.from].right_top() + vec2(0.0, PADDING);
            let head = boxes[edge.to].right_top() + vec2(0.0, PADDING);
            let label_centre = tail.lerp(head, 0.5) + vec2(edge.label_size.x / 2.0 + 20.0, 0.0);
            routes.push(Route { corners: vec![tail, label_centre, head], label_centre });
        }
        Layout { boxes, routes }
    }

    /// Puts a node at `corner`, and grows it to hold its children one below another.
    fn stack(&self, node: usize, corner: Pos2, boxes: &mut [Rect]) {
        boxes[node] = Rect::from_min_size(corner, self.nodes[node].size);
        for child in self.children(node) {
            self.stack(child, pos2(corner.x + PADDING, boxes[node].bottom()), boxes);
            boxes[node] = boxes[node].union(boxes[child].expand(PADDING));
        }
    }
}

fn edge_as_json(index: usize, edge: &Edge) -> Value {
    json!({
        "id": format!("e{index}"),
        "sources": [format!("n{}", edge.from)],
        "targets": [format!("n{}", edge.to)],
        "labels": [{
            "text": "-",
            "width": edge.label_size.x,
            "height": edge.label_size.y,
            "layoutOptions": { "elk.edgeLabels.inline": edge.from != edge.to },
        }],
    })
}

/// Copies a placed node and all that it holds into `layout`. Returns `None` if the answer lacks anything.
///
/// A box is placed from its parent's corner, and an arrow from the corner of the box that holds it.
fn read_node(node: &Value, parent_corner: Vec2, layout: &mut Layout) -> Option<()> {
    // The whole chart has no position.
    let corner = read_point(node).unwrap_or(Pos2::ZERO) + parent_corner;
    *layout.boxes.get_mut(read_index(node)?)? = Rect::from_min_size(corner, read_size(node)?);
    for edge in read_list(&node["edges"]) {
        *layout.routes.get_mut(read_index(edge)?)? = read_route(edge, corner.to_vec2())?;
    }
    for child in read_list(&node["children"]) {
        read_node(child, corner.to_vec2(), layout)?;
    }
    Some(())
}

fn read_route(edge: &Value, origin: Vec2) -> Option<Route> {
    let mut corners = Vec::new();
    for section in read_list(&edge["sections"]) {
        corners.push(read_point(&section["startPoint"])? + origin);
        for bend in read_list(&section["bendPoints"]) {
            corners.push(read_point(bend)? + origin);
        }
        corners.push(read_point(&section["endPoint"])? + origin);
    }
    if corners.is_empty() {
        return None;
    }
    let label = &edge["labels"][0];
    Some(Route { corners, label_centre: read_point(label)? + origin + read_size(label)? / 2.0 })
}

fn read_point(object: &Value) -> Option<Pos2> {
    Some(pos2(object["x"].as_f64()? as f32, object["y"].as_f64()? as f32))
}

fn read_size(object: &Value) -> Option<Vec2> {
    Some(vec2(object["width"].as_f64()? as f32, object["height"].as_f64()? as f32))
}

/// The number in an id such as `n3` or `e12`.
fn read_index(object: &Value) -> Option<usize> {
    object["id"].as_str()?.get(1..)?.parse().ok()
}

/// An array's items. An empty array is left out of the answer.
fn read_list(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}
