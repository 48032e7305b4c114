//! What a call is charged for the size of its arguments. Nothing interrupts a library function while it runs, so one
//! whose work can outgrow its arguments pays first, and is not started if the script cannot afford it.

use std::rc::Rc;

use mlua::{Function, Lua, MultiValue, Result, Table, Value, chunk::Compiler};

use super::budget::{BYTES_PER_STEP, Budget};

/// The steps that a call with these arguments costs.
type Price = fn(&MultiValue) -> Result<u64>;

/// Every other function of the standard library reads each of a few arguments once at most.
const PRICES: [(&str, &[&str], Price); 8] = [
    ("string", &["find", "match", "gmatch", "gsub", "split"], search),
    ("table", &["sort", "foreach", "foreachi"], comparisons),
    ("table", &["find", "concat", "maxn", "clear"], one_pass),
    ("table", &["move"], range),
    // These take thousands of arguments, and each may be the same long string.
    ("string", &["format", "pack", "char"], all_strings),
    ("utf8", &["char"], all_strings),
    ("math", &["min", "max"], all_strings),
    ("bit32", &["band", "bor", "bxor", "btest"], all_strings),
];

/// The most that the lengths of a text and of what is sought in it may come to, multiplied.
const LARGEST_SEARCH: usize = 1 << 25;
/// Most searches take far less than the worst.
const SEARCHED_PER_STEP: usize = 4096;
const COMPARISONS_PER_STEP: u64 = 32;
const COMPARED_BYTES: usize = 32;
const ENTRIES_PER_STEP: u64 = 256;
/// The API reads no deeper into an argument, except for plain data, which has a limit of its own.
const DEEPEST_ARGUMENT: usize = 6;

/// In Lua, so that the function's own errors stay strings.
const WRAPPER: &str = "local charge, original = ... return function(...) charge(...) return original(...) end";
/// Its two calls and its return.
const WRAPPER_STEPS: u64 = 3;

/// Must come before the libraries are made read-only.
pub(super) fn install(lua: &Lua, budget: &Rc<Budget>) -> Result<()> {
    // With no line numbers, an error is blamed on the script that called.
    let wrap = lua.load(WRAPPER).set_compiler(Compiler::new().set_debug_level(0)).into_function()?;
    for (library, names, price) in PRICES {
        let (library, budget) = (lua.globals().get::<Table>(library)?, budget.clone());
        let charge = lua.create_function(move |_, arguments: MultiValue| {
            budget.refund(WRAPPER_STEPS);
            budget.spend(price(&arguments)?)
        })?;
        for &name in names {
            library.set(name, wrap.call::<Function>((&charge, library.get::<Function>(name)?))?)?;
        }
    }
    Ok(())
}

/// Charges a call of the game's API for what it may have to copy. One long string can stand in a table many times.
pub(super) fn pay_for_arguments(budget: &Budget, arguments: &MultiValue) -> Result<()> {
    arguments.iter().try_for_each(|argument| pay_for(budget, argument, DEEPEST_ARGUMENT))
}

fn pay_for(budget: &Budget, value: &Value, depth_left: usize) -> Result<()> {
    match value {
        Value::String(_) if length(value) >= BYTES_PER_STEP => budget.spend((length(value) / BYTES_PER_STEP) as u64),
        Value::Table(table) if depth_left > 0 => table.for_each(|key: Value, value: Value| {
            budget.spend(1 + (length(&key) / BYTES_PER_STEP) as u64)?;
            pay_for(budget, &value, depth_left - 1)
        }),
        _ => Ok(()),
    }
}

/// Of a string, and else 0.
fn length(value: &Value) -> usize {
    value.as_string().map_or(0, |text| text.as_bytes().len())
}

fn first_table(arguments: &MultiValue) -> Option<&Table> {
    arguments.front()?.as_table()
}

fn search(arguments: &MultiValue) -> Result<u64> {
    let [text, sought] = [0, 1].map(|at| arguments.get(at).map_or(0, length).max(1));
    let worst = text.saturating_mul(sought);
    if worst > LARGEST_SEARCH {
        return Err(mlua::Error::runtime(format!("a text of {text} bytes is too long to search for one of {sought}")));
    }
    Ok((worst / SEARCHED_PER_STEP) as u64)
}

fn comparisons(arguments: &MultiValue) -> Result<u64> {
    let Some(table) = first_table(arguments) else { return Ok(0) };
    let (mut entries, mut longest) = (0_u64, 0);
    table.for_each(|_: Value, value: Value| {
        entries += 1;
        longest = longest.max(length(&value));
        Ok(())
    })?;
    let comparisons = entries * u64::from(entries.max(1).ilog2());
    Ok(comparisons * (1 + longest / COMPARED_BYTES) as u64 / COMPARISONS_PER_STEP)
}

fn one_pass(arguments: &MultiValue) -> Result<u64> {
    Ok(first_table(arguments).map_or(0, Table::raw_len) as u64 / ENTRIES_PER_STEP)
}

fn range(arguments: &MultiValue) -> Result<u64> {
    let [first, last] = [1, 2].map(|at| arguments.get(at).and_then(super::convert::number).unwrap_or(0.0));
    Ok((last - first) as u64 / ENTRIES_PER_STEP)
}

fn all_strings(arguments: &MultiValue) -> Result<u64> {
    Ok(arguments.iter().map(|argument| (length(argument) / BYTES_PER_STEP) as u64).sum())
}
