//! Every text of the engine's own that a player can read, declared once.
//!
//! To add one, put it in an area below and run the tests with `WICKMOOR_REWRITE=1`, which adds it to the files in
//! `text`. A test then asks for its translations. A phrase with two forms has a `{count}`, which chooses between them.

/// Declares the areas, each with its `msgctxt` and its note for translators, and the phrases in them.
macro_rules! phrases {
    ($($area:ident $context:literal $note:literal { $($name:ident $english:literal $(| $plural:literal)?;)* })*) => {
        /// A part of the interface. Its phrases share a context in a PO file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Area {
            $(#[doc = $note] $area,)*
        }

        /// One of the engine's own texts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Phrase {
            $($(#[doc = concat!("`", $english, "`")] $name,)*)*
        }

        impl Area {
            pub(crate) fn context(self) -> &'static str {
                match self { $(Area::$area => $context,)* }
            }

            pub(crate) fn note(self) -> &'static str {
                match self { $(Area::$area => $note,)* }
            }
        }

        impl Phrase {
            /// Every phrase, in the order of the files.
            pub const ALL: &[Phrase] = &[$($(Phrase::$name,)*)*];

            /// The part of the interface that it is in.
            pub fn area(self) -> Area {
                match self { $($(Phrase::$name => Area::$area,)*)* }
            }

            /// Its words in English. A phrase that has a count has a second form, for all counts but one.
            pub fn english(self) -> &'static [&'static str] {
                match self { $($(Phrase::$name => &[$english $(, $plural)?],)*)* }
            }
        }
    };
}

phrases! {
    Menu "menu" "An item, or the title, of a page of the main or the pause menu." {
        Continue "Continue";
        NewGame "New game";
        Trials "Trials";
        Options "Options";
        Credits "Credits";
        MakeQuest "Make a quest";
        Quit "Quit";
        Back "Back";
        Paused "Paused";
        Resume "Resume";
        HowToPlay "How to play";
        LeaveTrial "Leave the trial";
        SkipTrial "Skip the trial";
        SkipIt "Skip it";
        NotFoundYet "Not found yet";
        Slot "Slot {number}";
        OverwriteSave "Overwrite this save?";
        KeepSave "No, keep it";
        StartAgain "Yes, start again";
        ReplaceSave "Replace which save?";
    }
    Save "save" "Said of a saved game, beside its slot." {
        EmptySlot "Empty";
        UnreadableSlot "Cannot be read";
        TrialsWon "{count} of {total} trials" | "{count} of {total} trials";
        MinutesPlayed "{count} min" | "{count} min";
        Finished "finished";
    }
    Option "option" "A page or a row of the options, or the value of a row." {
        Language "Language";
        SystemLanguage "As the system";
        MenusOnly "Menus only";
        InUse "In use";
        Sound "Sound";
        MasterVolume "Master";
        MusicVolume "Music";
        EffectsVolume "Effects";
        Picture "Picture";
        FullScreen "Full screen";
        Brightness "Brightness";
        TextSize "Text size";
        ScreenShake "Screen shake";
        Flashes "Flashes";
        LightQuality "Light";
        AutomaticLight "Automatic";
        QuickLight "Quick";
        FineLight "Fine";
        Assists "Assists";
        GameSpeed "Game speed";
        DamageTaken "Damage taken";
        HoldToRepeat "Hold to repeat";
        ExtraCheckpoints "Extra checkpoints";
        On "On";
        Off "Off";
        Controls "Controls";
        RestoreAllDefaults "Restore all defaults";
        RestoreDefault "Restore default";
        Key "Key";
        OtherKey "Other key";
        Gamepad "Gamepad";
        NoControl "None";
        Clash "{controls} (clashes with {action})";
    }
    Note "note" "A sentence or two under the title of a page." {
        OverwriteNote "A copy of it is kept aside, with the other saves.";
        ReplaceNote "No slot is free for the imported save ({save}). A copy of the one that it replaces is kept aside.";
        SkipNote "You get its first medal and its reward, and the story goes on. You can come back to it whenever you like.";
        AssistsNote "Play the way that suits you.";
        AssistsNoteWithTrials "Play the way that suits you. A medal won with these wears a small spark. A trial can also be skipped, from its pause menu.";
        PressButtonNote "Press a button. The one that it has clears it, and Start leaves it as it is.";
        PressKeyNote "Press a key or a mouse button. The one that it has clears it, and Escape leaves it as it is.";
    }
    Action "action" "Something that a key can be bound to. Bag, Map and Journal are also the tabs of the book." {
        Up "Up";
        Left "Left";
        Down "Down";
        Right "Right";
        Talk "Talk";
        MainAction "Main action";
        LastAbility "Last ability";
        Dodge "Dodge";
        Ability "Ability {number}";
        Bag "Bag";
        Map "Map";
        Journal "Journal";
        GoBack "Go back";
        Pause "Pause";
    }
    Control "control" "The name of a key or another control, on a key cap or in place of a prompt in a sentence." {
        SpaceKey "Space";
        EnterKey "Enter";
        EscapeKey "Escape";
        BackspaceKey "Backspace";
        TabKey "Tab";
        ShiftKey "Shift";
        RightShiftKey "Right Shift";
        UpArrow "Up arrow";
        LeftArrow "Left arrow";
        DownArrow "Down arrow";
        RightArrow "Right arrow";
        Arrows "arrows";
        AnyKey "Any key";
        Mouse "Mouse";
        LeftClick "Left click";
        RightClick "Right click";
        MiddleClick "Middle click";
        FourthMouseButton "Mouse 4";
        FifthMouseButton "Mouse 5";
        LeftStick "Left stick";
        RightStick "Right stick";
        PadUp "D-pad up";
        PadLeft "D-pad left";
        PadDown "D-pad down";
        PadRight "D-pad right";
        LeftThumb "Left thumb";
        RightThumb "Right thumb";
        Swipe "Swipe";
        Drag "Drag";
        Tap "Tap";
        Either "{one} or {other}";
        NotBound "(not bound)";
    }
    TouchButton "touch button" "The caption of a small round button on a touch screen, which prompts also call it by." {
        ActionButton "Action";
        UseButton "Use";
        DodgeButton "Dodge";
        BookButton "Book";
        PauseButton "Pause";
        BackButton "Back";
        SkipButton "Skip";
    }
    Button "button" "A button of one line, at the foot of a panel." {
        Start "Start";
        Leave "Leave";
        Retry "Retry";
        TryAgain "Try again";
        KeepPlaying "Keep playing";
        MainMenu "Main menu";
        Close "Close";
        Skip "Skip";
        TypeSpace "Space";
        Erase "Erase";
        DoneTyping "Done";
    }
    Result "result" "On the screen at the end of a trial, of a life or of the game." {
        BronzeMedal "Bronze medal";
        SilverMedal "Silver medal";
        GoldMedal "Gold medal";
        NoMedal "No medal";
        WithAssists "With assists";
        Skipped "Skipped";
        NotPlayed "Still waiting for you";
        Best "Best: {score}";
        NewBest "Best: {score} (new!)";
        NoBest "Best: none yet";
        Reward "Reward: {title}";
        RewardOwned "Already yours: {title}";
        RewardOffered "Any medal earns {title}";
        GameOver "Game over";
        SceneStopped "This scene has stopped";
    }
    Book "book" "In the book, which holds the bag, the map and the journal." {
        EmptyBag "The bag is empty.";
        NoneYet "You have none yet.";
        WornCount "Wearing {count} of {total}" | "Wearing {count} of {total}";
        BeingWorn "You are wearing this.";
        CannotCarryMore "You can carry no more.";
        PutOnButton "Put it on a button";
        WearInstead "Wear it in place of";
        Choose "Choose";
        Use "Use";
        Wear "Wear";
        TakeOff "Take off";
        NoMap "There is no map of this place.";
        MapDescription "A map of what you have seen";
        Floor "Floor {number}";
        FloorOfScene "{title}, floor {number}";
        NoTasks "You have no tasks yet.";
        TasksDone "Done";
    }
    Stat "stat" "One of the hero's stats, which an item raises or lowers." {
        Health "Health";
        Speed "Speed";
        Power "Power";
        Defence "Defence";
        CooldownRate "Cooldown rate";
        Light "Light";
        LightRate "Light rate";
        Range "Range";
    }
    Banner "banner" "In a banner across the foot of the screen." {
        NewTask "New task";
        TaskDone "Task done";
        AlreadyOwned "You already have this.";
        NoRoom "You have no room for more.";
        NoRoomForRest "You have no room for the other one." | "You have no room for the other {count}.";
        PressToUse "Press {button} to use it.";
    }
    Punctuation "punctuation" "How the language writes a number, or a thing with its value." {
        Decimal "{whole}.{tenths}";
        Percent "{number}%";
        Labelled "{label}: {value}";
    }
    Notice "notice" "A message from the program itself. A cause comes from the system, and is not translated." {
        GamepadPluggedIn "A gamepad was plugged in.";
        GamepadUnplugged "A gamepad was unplugged.";
        SceneGone "The quest has changed, and no longer has `{scene}`. Play goes on from its first scene, with all that was won.";
        RecordingEnded "The quest has changed, so the recording ends here.";
        QuestFault "A fault in the quest: {cause}.";
        Crashed "Wickmoor has hit a fault of its own. A report is in {file}.";
        CrashedWithReplay "Wickmoor has hit a fault of its own. A report is in {file}, with a replay of the run beside it.";
        CrashedWithoutReport "Wickmoor has hit a fault of its own ({fault}), and no report could be kept. {cause}";
        SettingsDamaged "The settings could not be read ({cause}), and are set aside as {file}.";
        SaveDamaged "The save in slot {number} was damaged, and is set aside as {file}. There is no earlier copy.";
        SaveRestored "The save in slot {number} was damaged, and is set aside as {file}. The copy before it is used instead.";
        SaveChanged "Something else changed the save in slot {number}. That is kept as {file}.";
        NotSaved "The game could not be saved. {cause}";
        SlotIsNewer "Slot {number} cannot be used. It was saved by a newer Wickmoor.";
        SlotUnusable "Slot {number} cannot be used. {cause}";
        SlotInUse "Slot {number} is being played in another window.";
        SlotJustSaved "Another copy of the game has just saved in slot {number}, so nothing is overwritten.";
        NothingOverwritten "Nothing is overwritten. {cause}";
        SaveImported "A save was imported into slot {number}.";
        SavesAlreadyHere "The saves in that file are here already.";
        ImportDamaged "That file holds no saves, or it is damaged. Nothing was imported.";
        ImportOfOtherGame "Those saves belong to another game. Nothing was imported.";
        ImportIsNewer "Those saves are from a newer Wickmoor. Nothing was imported.";
    }
    Replay "replay" "Under a recording that is being watched, or in the overlay that F3 shows." {
        PlayReplay "Play";
        PauseReplay "Pause";
        Slower "Slower";
        Faster "Faster";
        ReplayTime "{time} of {length}, tick {tick}";
        FrameTimes "Frame {frame} ms\nTick {tick} ms";
        SceneCounts "{actors} actors, {shots} shots, {areas} areas\n{quads} quads in {calls} draw calls";
    }
    Page "web page" "On the web page round the game." {
        PageLoading "Loading";
        PageNeedsServer "Browsers do not run this game from a file. Put its folder on a web host or, to try it here, run\npython3 -m http.server\nin the folder, and open http://localhost:8000";
        PageNeedsWebAssembly "This game needs WebAssembly, which this browser lacks or has turned off.";
        PageNeedsWebGl "This game needs WebGL 2, which this browser lacks or has turned off. Turn on hardware acceleration in its settings, or try another browser.";
        PageNoConnection "The game could not be downloaded. Check your connection, and then try again.";
        PageMissingFile "{file} could not be fetched ({status}). Try again later. If this is your game, upload the whole folder again.";
        PageMixedFiles "The game's files are truncated, or are of different exports. Try again. If this is your game, upload the whole folder again.";
        PageCannotStart "The game could not be started.";
        PageTryAgain "Try again";
        PageOtherTab "This game is open in another tab. Close that one, and it will start here.";
        PageNoStorage "This browser is blocking this site's storage, or has no room left, so your game will not be saved once the page is closed. Allow site data and reload, or export your saves.";
        PageClickForSound "Click for sound";
        PageNoSound "Playing without sound: {cause}";
        PageLostGraphics "The browser took away the game's graphics. Reload the page to go on from your last save.";
        PageFault "The game has hit a fault of its own. Reload the page to go on from your last save.";
        PageFullScreen "Full screen";
        PageFullScreenRefused "This browser refused full screen.";
        PageLicences "Licences";
        PageTurn "Turn the screen on its side for a larger picture.";
        PageInstall "Install";
        PageSaves "Saves";
        PageSavesNote "Your saves are kept in this browser, which may clear them. Export them to keep a copy, or to go on with them elsewhere.";
        PageExport "Export saves";
        PageImport "Import saves";
        PageNoSaves "There is no save to export yet.";
        PageClose "Close";
    }
}
