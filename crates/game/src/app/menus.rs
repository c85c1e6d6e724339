//! Walking the menus, and carrying out what is chosen.

use super::{EditorOffer, Game};
use crate::input::{Action, BindingSlot, Bindings, Control, ControlChange, InputContext};
use crate::menu::{Adjustment, Command, CursorStep, MenuContext, Page, PageContent};
use crate::platform;
use crate::screen::ScreenEvent;
use crate::ui::MenuTarget;
use eframe::egui::{Event, PointerButton, Pos2, ViewportCommand};
use wickmoor_sim::{Button, Cue, Input};
use wickmoor_translation::offered_languages;

impl Game {
    /// What a page shows at this moment.
    pub(super) fn page_content(&self, page: Page) -> PageContent {
        self.menu_context().content(page)
    }

    /// Opens a page over the one in view.
    pub(super) fn open_page(&mut self, page: Page) {
        let open_page = self.menu_context().open(page);
        self.menu.push(open_page);
        if page.is_confirmation() {
            self.confirmation_delay.restart();
        } else {
            self.confirmation_delay.cancel();
        }
    }

    /// Answers an event from the keyboard or the mouse while a menu is open.
    pub(super) fn handle_menu_event(&mut self, event: &Event) {
        let Some(open_page) = self.menu.top() else { return };
        let awaits_press = matches!(open_page.page, Page::AwaitPress(..));
        match *event {
            Event::PointerMoved(position) => self.hover(open_page.page, position),
            // The rest of a double click was not meant for the question that it opened.
            Event::PointerButton { pressed: true, .. } if self.confirmation_delay.is_running() => {
                self.confirmation_delay.restart();
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } if !awaits_press => {
                self.click(open_page.page, self.ui_state.target_at(pos));
            }
            _ => {
                if let Some(change) = ControlChange::from_event(event)
                    && change.is_down
                {
                    self.handle_menu_press(change);
                }
            }
        }
    }

    /// Answers a tap while a menu is open.
    pub(super) fn tap_menu(&mut self, target: Option<MenuTarget>) {
        let Some(open_page) = self.menu.top() else { return };
        if matches!(open_page.page, Page::AwaitPress(..)) {
            self.choose(Command::Back, Adjustment::Cycle);
        } else if self.confirmation_delay.is_running() {
            self.confirmation_delay.restart();
        } else {
            self.click(open_page.page, target);
        }
    }

    /// Answers the press of a key or a button while a menu is open.
    pub(super) fn handle_menu_press(&mut self, press: ControlChange) {
        let Some(open_page) = self.menu.top() else { return };
        if let Page::AwaitPress(action, slot) = open_page.page {
            if !press.is_repeat && !matches!(press.control, Control::StickTilt(_)) {
                self.bind(action, slot, press.control);
            }
            return;
        }
        let actions = self.input.prompts.bindings.actions(press.control, InputContext::Menu);
        let Some(&action) = actions.first() else { return };
        let content = self.page_content(open_page.page);
        let offers_retry = content.items.iter().any(|item| item.command == Some(Command::RetryTrial));
        match (action, content.command_at(open_page.cursor)) {
            (Action::Up, _) => self.step_cursor(CursorStep::Up, &content),
            (Action::Down, _) => self.step_cursor(CursorStep::Down, &content),
            (Action::Left, Some(command @ Command::Adjust(_))) => self.choose(command, Adjustment::Decrease),
            (Action::Right, Some(command @ Command::Adjust(_))) => self.choose(command, Adjustment::Increase),
            // A key that is held moves the cursor or turns a dial, and does no more.
            _ if press.is_repeat => {}
            (Action::Talk | Action::Main, Some(command)) => self.choose(command, Adjustment::Cycle),
            (Action::Pause | Action::Back, _) => self.choose(Command::Back, Adjustment::Cycle),
            _ if offers_retry && actions.contains(&Action::Retry) => {
                self.choose(Command::RetryTrial, Adjustment::Cycle);
            }
            _ => {}
        }
    }

    fn menu_context(&self) -> MenuContext<'_> {
        MenuContext {
            translator: &self.translator,
            follows_system_language: self.launch.languages.chosen(&self.settings).is_none(),
            waiting_imports: &self.waiting_imports,
            world: self.session.world(),
            saves: &self.saves,
            settings: &self.settings,
            prompts: &self.input.prompts,
            offers_editor: self.editor_offer != EditorOffer::NotOffered,
        }
    }

    fn play_cue(&mut self, cue: Cue) {
        self.audio.play_cue(self.launch.quest.tables(), cue);
    }

    fn step_cursor(&mut self, step: CursorStep, content: &PageContent) {
        let has_moved = self.menu.step_cursor(step, content);
        if has_moved {
            self.play_cue(Cue::MenuMove);
        }
    }

    fn hover(&mut self, page: Page, position: Pos2) {
        let Some(index) = self.ui_state.button_at(position) else { return };
        let has_moved = self.menu.move_cursor_to(index, &self.page_content(page));
        if has_moved {
            self.play_cue(Cue::MenuMove);
        }
    }

    fn click(&mut self, page: Page, target: Option<MenuTarget>) {
        let Some(MenuTarget { index, adjustment }) = target else { return };
        let content = self.page_content(page);
        let Some(command) = content.command_at(index) else { return };
        self.menu.move_cursor_to(index, &content);
        self.choose(command, adjustment);
        // Otherwise the rest of a double click could land on a page that has not been drawn yet.
        self.ui_state.forget_buttons();
    }

    /// Carries out a command that the player has chosen, unless it is a yes that comes too soon.
    fn choose(&mut self, command: Command, adjustment: Adjustment) {
        if command.is_irreversible() && self.confirmation_delay.is_running() {
            // Starting the delay again means that hammering never gets through.
            self.confirmation_delay.restart();
            return;
        }
        self.confirmation_delay.cancel();
        self.play_cue(if command == Command::Back { Cue::MenuBack } else { Cue::MenuPick });
        self.carry_out(command, adjustment);
    }

    fn carry_out(&mut self, command: Command, adjustment: Adjustment) {
        match command {
            Command::Open(page) => self.open_page(page),
            Command::Back => self.go_back(),
            Command::Play(slot, slot_use) => self.play_slot(slot, slot_use),
            Command::ImportInto(slot) => self.place_waiting_import(Some(slot)),
            Command::ChooseLanguage(index) => self.choose_language(index),
            Command::Adjust(setting) => {
                setting.adjust(&mut self.settings, adjustment);
                platform::set_full_screen(&self.window, self.settings.full_screen);
                self.save_settings();
            }
            Command::RestoreBinding(action) => {
                self.settings.changed_bindings.remove(&action.name());
                self.apply_bindings();
            }
            Command::RestoreAllBindings => {
                self.settings.changed_bindings.clear();
                self.apply_bindings();
            }
            Command::OpenBook(page) => self.resume_with(page.opening_input()),
            Command::RetryTrial => self.resume_pressing(Button::Restart),
            Command::ExplainTrial => self.resume_pressing(Button::Explain),
            Command::LeaveTrial => self.resume_pressing(Button::Leave),
            Command::SkipTrial => self.resume_pressing(Button::Skip),
            Command::QuitToMainMenu => self.change_screen(ScreenEvent::QuitToMainMenu),
            Command::OpenEditor => self.editor_offer = EditorOffer::Chosen,
            Command::Quit => self.window.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    fn go_back(&mut self) {
        match self.menu.top().map(|open_page| open_page.page) {
            Some(Page::Main) => {}
            Some(Page::Pause) => self.change_screen(ScreenEvent::Resume),
            Some(Page::ReplaceSave) => self.place_waiting_import(None),
            _ => self.menu.pop(),
        }
    }

    /// `index` is a place among the languages on offer. With none, that of the system is followed.
    fn choose_language(&mut self, index: Option<usize>) {
        let offered = offered_languages(&self.launch.quest);
        self.settings.language = index.and_then(|index| offered.get(index)).map(ToString::to_string);
        self.launch.languages.asked_for = None;
        self.update_language();
        self.save_settings();
    }

    fn resume_pressing(&mut self, button: Button) {
        self.resume_with(Input::default().pressing(button));
    }

    /// Resumes play with an input to the rules, so that a recording holds what was chosen.
    fn resume_with(&mut self, input: Input) {
        self.change_screen(ScreenEvent::Resume);
        self.input.give(input);
    }

    /// Answers the page that awaits a press. A control that the slot cannot take only closes the page.
    fn bind(&mut self, action: Action, slot: BindingSlot, control: Control) {
        if slot.accepts(control) {
            let mut binding = self.input.prompts.bindings.binding(action);
            binding.toggle(slot, control);
            self.settings.changed_bindings.insert(action.name(), binding.names());
            self.apply_bindings();
        }
        self.play_cue(Cue::MenuPick);
        self.menu.pop();
    }

    /// Puts the settings' bindings into use, and stores them.
    fn apply_bindings(&mut self) {
        self.input.prompts.bindings = Bindings::with_changes(&self.settings.changed_bindings);
        self.save_settings();
    }
}
