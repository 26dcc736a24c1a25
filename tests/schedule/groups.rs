use aura::{FrameFlags, GroupConfig, Phase, Status, SystemConfig, TimerClock, TimerConfig};

use crate::rig::{Host, Rig, assert_fails, fixed, update};

/// A group whose condition logs "name?" and gives `answer`.
fn asking(host: &Host, name: &'static str, answer: fn(u64) -> aura::Result<bool>) -> GroupConfig {
    let host = host.clone();
    GroupConfig::new(name).condition(move |context| {
        host.note(format!("{name}?"));
        answer(context.tick)
    })
}

#[test]
fn names_are_shared_with_systems_and_come_free_on_removal() {
    let rig = Rig::new();
    let level = rig.group(GroupConfig::new("level"));
    let ai = rig.say("ai", update().group(level));
    assert_fails(rig.add_group(GroupConfig::new("ai")), Status::DUPLICATE, "'ai'");
    assert_fails(rig.add_system(update().name("level"), |_| Ok(())), Status::DUPLICATE, "a group");
    assert_fails(rig.remove_group(ai), Status::NOT_FOUND, "no group");
    assert_fails(rig.set_system_enabled(level, false), Status::NOT_FOUND, "no system");
    rig.remove_group(level).unwrap();
    assert_fails(rig.add_system(update().group(level), |_| Ok(())), Status::NOT_FOUND, "no group");
    assert_fails(rig.add_timer(TimerConfig::ticks(1).group(level), |_| Ok(())), Status::NOT_FOUND, "no group");
    assert_fails(rig.add_group(GroupConfig::new("").parent(level)), Status::NOT_FOUND, "no group");
    rig.group(GroupConfig::new("ai"));
    rig.say("level", update());
    assert_eq!(rig.play(10), "level");
}

#[test]
fn groups_nest_64_deep() {
    let rig = Rig::new();
    let top = rig.group(GroupConfig::new(""));
    let deepest = (1..64).fold(top, |parent, _| rig.group(GroupConfig::new("").parent(parent)));
    assert_fails(rig.add_group(GroupConfig::new("").parent(deepest)), Status::LIMIT, "64 deep");
    rig.say_dt("deep", update().group(deepest));
    rig.set_group_time_scale(top, 2.0).unwrap();
    assert_eq!(rig.play(10), "deep+20");
}

#[test]
fn a_group_that_removes_itself_stops_at_once() {
    let rig = Rig::new();
    let level = rig.group(GroupConfig::new("level"));
    let room = rig.group(GroupConfig::new("room").parent(level));
    rig.on(fixed().group(room), move |host, _| host.remove_group(level).unwrap());
    rig.say("later", fixed().group(level));
    rig.say("outside", fixed());
    rig.say("update", update().group(room));
    rig.timer("timer", TimerConfig::ticks(1).group(room));
    assert_eq!(rig.play(20), "outside outside");
    assert!(rig.groups().unwrap().is_empty() && rig.timers().unwrap().is_empty());
}

#[test]
fn a_condition_or_a_timer_may_remove_its_own_group() {
    let rig = Rig::new();
    let host = rig.clone();
    let mod_ = rig.group(GroupConfig::new("mod").condition(move |_| {
        host.remove_group(host.groups()?[0].id)?;
        Ok(true)
    }));
    let child = rig.group(asking(&rig, "child", |_| Ok(true)).parent(mod_));
    rig.say("never", fixed().group(child));
    let level = rig.group(GroupConfig::new("level"));
    let end = rig.callback(move |host, _| host.note(host.remove_group(level).is_ok()));
    rig.add_timer(TimerConfig::ticks(1).interval_ticks(1).group(level), end).unwrap();
    rig.timer("never", TimerConfig::ticks(1).group(level));
    assert_eq!(rig.play(30), "true");
}

#[test]
fn a_child_keeps_its_own_switch() {
    let rig = Rig::new();
    let level = rig.group(GroupConfig::new("level"));
    let room = rig.group(GroupConfig::new("room").parent(level));
    let own = rig.say("own", update().group(level));
    rig.set_group_enabled(level, false).unwrap();
    rig.say("room's", update().group(room));
    assert_eq!(rig.play(10), "");
    let switches = || rig.groups().unwrap().iter().map(|group| (group.enabled, group.active)).collect::<Vec<_>>();
    assert_eq!(switches(), [(false, false), (true, false)]);
    rig.set_group_enabled(room, false).unwrap();
    rig.set_group_enabled(level, true).unwrap();
    assert_eq!(rig.play(10), "own");
    assert!(rig.is_system_enabled(own).unwrap());
    rig.set_system_enabled(own, false).unwrap();
    let own_switches = [rig.is_system_enabled(own), rig.is_group_enabled(room), rig.is_group_enabled(level)];
    assert_eq!(own_switches.map(Result::unwrap), [false, false, true]);
    assert_fails(rig.is_group_enabled(own), Status::NOT_FOUND, "no group");
    assert_fails(rig.is_system_enabled(room), Status::NOT_FOUND, "no system");
    [(room, true), (level, false), (level, true)]
        .into_iter()
        .for_each(|(id, on)| rig.set_group_enabled(id, on).unwrap());
    assert_eq!(rig.play(10), "room's");
}

#[test]
fn scales_multiply_in_the_three_scaled_phases_and_every_tick_runs() {
    let rig = Rig::new();
    let world = rig.group(GroupConfig::new("world").time_scale(0.5));
    let room = rig.group(GroupConfig::new("room").parent(world).time_scale(0.4));
    for (name, phase) in [("in", Phase::Input), ("fix", Phase::Fixed), ("up", Phase::Update), ("scene", Phase::Scene)] {
        rig.say_dt(name, SystemConfig::new(phase).group(room));
    }
    rig.say_dt("player", fixed());
    rig.say_dt("slow", fixed().group(world).every(2));
    rig.set_time_scale(2.0).unwrap();
    assert_eq!(rig.play(10), "in+10 fix+2 player+10 fix+2 player+10 slow+10 up+4 scene+4");
    rig.set_group_time_scale(world, -1.0).unwrap();
    assert_eq!((rig.group_time_scale(world).unwrap(), rig.group_time_scale(room).unwrap()), (0.0, 0.4));
    assert_eq!(rig.play(5), "in+5 fix+0 player+10 up+0 scene+0");
    assert_fails(rig.add_group(GroupConfig::new("").time_scale(f64::NAN)), Status::INVALID_ARGUMENT, "time_scale");
}

#[test]
fn a_real_time_group_ignores_only_the_schedulers_pause_and_scale() {
    let rig = Rig::new();
    let menu = rig.group(GroupConfig::new("menu").real_time(true));
    let page = rig.group(GroupConfig::new("page").parent(menu).time_scale(2.0));
    rig.say_dt("menu's", update().group(menu));
    rig.say_dt("page's", SystemConfig::new(Phase::Scene).group(page));
    rig.say_dt("game", update());
    rig.timer("scaled", TimerConfig::new(TimerClock::Scaled, 0.0));
    rig.pause().unwrap();
    assert_eq!(rig.play(10), "menu's+10 page's+20");
    rig.frame(0.01, FrameFlags::NO_SIMULATE).unwrap();
    assert_eq!(rig.words(), "page's+20");
    rig.resume().unwrap();
    rig.set_time_scale(0.5).unwrap();
    assert_eq!(rig.play(10), "menu's+10 game+5 scaled0 page's+20");

    assert_fails(rig.add_system(fixed().group(page), |_| Ok(())), Status::INVALID_ARGUMENT, "real time");
    for clock in [TimerClock::Ticks, TimerClock::Scaled] {
        let added = rig.add_timer(TimerConfig::new(clock, 1.0).group(page), |_| Ok(()));
        assert_fails(added, Status::INVALID_ARGUMENT, "real time");
    }
}

#[test]
fn a_pause_menu_does_not_shift_the_turns_of_the_game() {
    let rig = Rig::new();
    let menu = rig.group(GroupConfig::new("menu").real_time(true));
    rig.say_dt("blink", update().group(menu).every(2));
    rig.say_dt("game", update().every(2));
    assert_eq!(rig.play(10), "");
    rig.pause().unwrap();
    assert_eq!(rig.play_steps(3), "blink+20 blink+20");
    rig.resume().unwrap();
    assert_eq!(rig.play(10), "game+20");
}

#[test]
fn a_condition_is_asked_once_in_each_run_of_a_phase_where_it_has_systems() {
    let rig = Rig::new();
    let odd =
        rig.group(asking(&rig, "odd", |tick| if tick == 2 { Err(aura::Error::callback("no")) } else { Ok(tick == 1) }));
    let child = rig.group(asking(&rig, "child", |_| Ok(true)).parent(odd));
    let plain = rig.group(GroupConfig::new("plain").parent(child));
    rig.group(asking(&rig, "empty", |_| Ok(true)));
    rig.say("first", fixed());
    let members = [rig.say("a", fixed().group(plain)), rig.say("b", fixed().group(plain))];
    rig.timer("timer", TimerConfig::ticks(1).group(odd));
    assert_eq!(rig.play(30), "odd? child? first timer0 odd? child? first a b odd? !group:odd child? first");
    rig.set_group_enabled(child, false).unwrap();
    assert_eq!(rig.play(10), "odd? first");
    members.into_iter().for_each(|id| rig.remove_system(id).unwrap());
    assert_eq!(rig.play(10), "first");
}

#[test]
fn in_a_pause_only_conditions_above_real_time_systems_are_asked() {
    let rig = Rig::new();
    let game = rig.group(asking(&rig, "game", |_| Ok(true)));
    let interface = rig.group(asking(&rig, "interface", |_| Ok(true)));
    let menu = rig.group(GroupConfig::new("menu").parent(interface).real_time(true));
    for (name, group) in [("a", game), ("b", interface), ("c", menu)] {
        rig.say(name, update().group(group));
    }
    assert_eq!(rig.play(10), "game? interface? a b c");
    rig.pause().unwrap();
    assert_eq!(rig.play(10), "interface? c");
}

#[test]
fn a_group_enabled_within_a_phase_runs_at_once_unless_it_has_a_condition() {
    let rig = Rig::new();
    let groups = [rig.group(GroupConfig::new("plain")), rig.group(asking(&rig, "asked", |_| Ok(true)))];
    rig.on(fixed(), move |host, it| groups.iter().for_each(|&id| host.set_group_enabled(id, it.tick != 1).unwrap()));
    rig.say_tick("a", fixed().group(groups[0]));
    rig.say_tick("b", fixed().group(groups[1]));
    assert_eq!(rig.play(40), "asked? a0 b0 asked? a2 asked? a3 b3");
}

#[test]
fn a_group_in_after_or_before_means_its_members_but_the_system_itself() {
    let rig = Rig::new();
    let ai = rig.group(GroupConfig::new("ai"));
    let squad = rig.group(GroupConfig::new("squad").parent(ai));
    rig.say("move", update().after("ai").order(-9));
    rig.say("last", update().group(squad).after("ai").order(-5));
    rig.say("a", update().group(ai));
    rig.say("b", update().group(squad));
    rig.say("first", update().group(ai).before("ai").order(5));
    rig.say("sense", update().before("ai").order(9));
    rig.say("input", SystemConfig::new(Phase::Input).group(ai));
    assert_eq!(rig.play(10), "input sense first a b last move");
    rig.say("joins", update().group(squad).order(99));
    assert_eq!(rig.play(10), "input sense first a b joins last move");
    rig.say("rival", update().group(ai).after("ai"));
    assert_fails(rig.validate(), Status::CYCLE, "'rival'");
}

#[test]
fn an_optional_name_counts_only_while_it_is_there() {
    let rig = Rig::new();
    rig.say("hud", update().after("mod").before("overlay").optional_dependencies(true));
    assert_eq!(rig.play(10), "hud");
    let group = rig.group(GroupConfig::new("mod"));
    rig.say("modded", update().group(group).order(1));
    let overlay = rig.say("overlay", update().order(-1));
    assert_eq!(rig.play(10), "modded hud overlay");
    rig.remove_group(group).unwrap();
    rig.remove_system(overlay).unwrap();
    assert_eq!(rig.play(10), "hud");
    rig.say("strict", update().before("mod"));
    assert_fails(rig.frame(0.01, FrameFlags::NONE), Status::MISSING_DEPENDENCY, "runs before 'mod'");
    rig.group(GroupConfig::new("mod"));
    assert_eq!(rig.play(10), "hud strict");
}

#[test]
fn an_offset_picks_the_turn() {
    let rig = Rig::new();
    rig.say_tick("a", fixed().every(3).offset(1));
    rig.say_tick("u", update().every(3).offset(2));
    rig.set_tick(100).unwrap();
    assert_eq!(rig.play_steps(6), "u102 a102 u105 a105");
    assert_fails(rig.add_system(fixed().every(3).offset(3), |_| Ok(())), Status::INVALID_ARGUMENT, "below");
    let both = fixed().every(3).offset(1).stagger(true);
    assert_fails(rig.add_system(both, |_| Ok(())), Status::INVALID_ARGUMENT, "stagger");
}

#[test]
fn staggered_systems_fill_the_lowest_gap_first() {
    let rig = Rig::new();
    let (mut random, mut places) = (fastrand::Rng::with_seed(1), [None; 12]);
    for _ in 0..500 {
        if let Some(id) = places[random.usize(..12)].take() {
            rig.remove_system(id).unwrap();
            continue;
        }
        let number = places.iter().position(Option::is_none).unwrap();
        let id = *places[number].insert(rig.on(fixed().every(100).stagger(true), |_, _| ()));
        let offset = rig.plan().unwrap().iter().find(|system| system.id == id).unwrap().offset;
        assert_eq!(offset as usize, (100 - number) % 100);
    }
}
