"""Disguises a C program as a student who copied it might. scripts/measure-copies uses them."""

import random
import re
from collections.abc import Callable

TOKEN = re.compile(r'''/\*.*?\*/|//[^\n]*|\#[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w.]+'''
                   r'''|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|\S''', re.S)
TYPES = {'int', 'char', 'float', 'double', 'long', 'unsigned', 'void', 'short', 'signed', 'const'}
MIRRORED = {'<': '>', '>': '<', '<=': '>=', '>=': '<=', '==': '==', '!=': '!='}

Tokens = list[str]
Disguise = Callable[[Tokens, random.Random], Tokens]


def rename(tokens: Tokens, chance: random.Random) -> Tokens:
    declared: dict[str, str] = {}
    declaring = False
    for before, token in zip(tokens, tokens[1:]):
        declaring = (declaring or before in TYPES) and before not in ';){'
        if declaring and (before in TYPES or before in ',*') and token.isidentifier():
            declared[token] = f'v{chance.randrange(10 ** 6)}'
    return [token if token in TYPES or token == 'main' else declared.get(token, token) for token in tokens]


def reorder_functions(tokens: Tokens) -> Tokens:
    """Reverses the functions, leaving what comes between them first."""
    preamble: Tokens = []
    functions: list[Tokens] = []
    part: Tokens = []
    for token in tokens:
        part.append(token)
        if part.count('{') == part.count('}') and (token in ';}' or token[0] == '#'):
            if token == '}':
                functions.insert(0, part)
            else:
                preamble += part
            part = []
    return preamble + [token for function in functions for token in function] + part


def edit_statements(tokens: Tokens, chance: random.Random) -> Tokens:
    """Mirrors comparisons, spells out increments, rewords messages and adds statements that do nothing."""
    edited: Tokens = []
    for token, following in zip(tokens, [*tokens[1:], '']):
        edited.append(token)
        compares = len(edited) > 4 and edited[-3] in MIRRORED and edited[-5] in ('(', '&&', '||')
        if compares and chance.random() < 0.5:
            if token in (')', '&&', '||'):
                edited[-4:-1] = [edited[-2], MIRRORED[edited[-3]], edited[-4]]
        elif token in ';)' and len(edited) > 3 and edited[-2] == '++' and edited[-4] in ';{}':
            edited[-2:-1] = ['+=', '1']
        elif token[0] == '"' and len(token) > 12:
            edited[-1] = token.upper()
        elif token == ';' and following != 'else' and edited.count('(') == edited.count(')'):
            if edited.count('{') > edited.count('}') and chance.random() < 0.15:
                edited += ['int', f'spare{len(edited)}', '=', str(chance.randrange(9)), ';']
    return edited


def closing(tokens: Tokens, start: int) -> int:
    """The position after the bracket that closes the one at `start`."""
    depth = 0
    for at in range(start, len(tokens)):
        depth += (tokens[at] in ('(', '[', '{')) - (tokens[at] in (')', ']', '}'))
        if depth <= 0:
            return at + 1
    return len(tokens)


def split(tokens: Tokens, separator: str) -> list[Tokens]:
    pieces: list[Tokens] = [[]]
    at = 0
    while at < len(tokens):
        end = closing(tokens, at)
        if tokens[at] == separator:
            pieces.append([])
        else:
            pieces[-1] += tokens[at:end]
        at = end
    return pieces


def statement_end(tokens: Tokens, start: int) -> int:
    first = tokens[start] if start < len(tokens) else '{'
    if first == '{':
        return closing(tokens, start)
    if first == 'do':
        return statement_end(tokens, statement_end(tokens, start + 1))
    if first in ('if', 'for', 'while', 'switch'):
        end = statement_end(tokens, closing(tokens, start + 1))
        return statement_end(tokens, end + 1) if first == 'if' and tokens[end:end + 1] == ['else'] else end
    while start < len(tokens) and tokens[start] != ';':
        start = closing(tokens, start)
    return start + 1


def around_main(tokens: Tokens) -> tuple[Tokens, list[Tokens], Tokens]:
    """What comes before the statements of main, those, and what comes after."""
    start = at = tokens.index('{', tokens.index('main')) + 1
    statements = []
    while at < closing(tokens, start - 1) - 1:
        statements.append(tokens[at:statement_end(tokens, at)])
        at += len(statements[-1])
    return tokens[:start], statements, tokens[at:]


def flat(statements: list[Tokens]) -> Tokens:
    return [token for statement in statements for token in statement]


def one_by_one(statements: list[Tokens]) -> list[Tokens]:
    """Gives each variable a declaration of its own."""
    apart = []
    for statement in statements:
        kind = [token for token in statement[:3] if token in TYPES] if statement[0] in TYPES else []
        pieces = split(statement[len(kind):-1], ',')
        apart += [[*kind, *piece, ';'] for piece in pieces] if kind else [statement]
    return apart


def declared_name(statement: Tokens) -> str:
    return next(token for token in statement if token not in TYPES and token != '*')


def move_declarations(tokens: Tokens, chance: random.Random) -> Tokens:
    """Puts each just before the statement that first uses it."""
    before, statements, after = around_main(tokens)
    moved: list[Tokens] = []
    waiting: list[Tokens] = []
    for statement in one_by_one(statements):
        chance.shuffle(waiting)
        moved += [each for each in waiting if declared_name(each) in statement]
        waiting = [each for each in waiting if declared_name(each) not in statement]
        names = [word for word in set(statement) - TYPES if word.isidentifier()]
        is_constant = statement[0] in TYPES and len(names) == 1
        (waiting if is_constant else moved).append(statement)
    return before + flat(waiting + moved) + after


def reorder_statements(tokens: Tokens, chance: random.Random) -> Tokens:
    """Swaps neighbours that share no name, unless both call something or either may return."""
    def calls(statement: Tokens) -> bool:
        return any(word.isidentifier() and word not in ('if', 'for', 'while') and following == '('
                   for word, following in zip(statement, statement[1:]))

    before, statements, after = around_main(tokens)
    statements = one_by_one(statements)
    for _ in range(20 * len(statements)):
        at = chance.randrange(len(statements) - 1)
        first, second = statements[at:at + 2]
        shared = {word for word in set(first) & set(second) - TYPES if word.isidentifier()}
        if not shared and 'return' not in first + second and not (calls(first) and calls(second)):
            statements[at:at + 2] = second, first
    return before + flat(statements) + after


def change_loops(tokens: Tokens, chance: random.Random) -> Tokens:
    """Each for becomes a while, and each while a for."""
    for at, token in enumerate(tokens):
        header_end = closing(tokens, at + 1)
        if token not in ('for', 'while') or tokens[header_end] == ';':
            continue
        end = statement_end(tokens, at)
        header = tokens[at + 2:header_end - 1]
        body = change_loops(tokens[header_end:end], chance)
        if token == 'while':
            loop = ['for', '(', ';', *header, ';', ')', *body]
        else:
            start, test, step = split(header, ';')
            loop = ['{', *start, ';', 'while', '(', *(test or ['1']), ')', '{', *body, *step, ';', '}', '}']
        return tokens[:at] + loop + change_loops(tokens[end:], chance)
    return tokens


def if_as_switch(tokens: Tokens, at: int) -> Tokens | None:
    """For a chain of tests of one value against constants."""
    cases: Tokens = []
    subjects = set()
    while tokens[at] == 'if':
        header_end = closing(tokens, at + 1)
        for test in split([word for word in tokens[at + 2:header_end - 1] if word not in ('(', ')')], '||'):
            if len(test) < 3 or test[-2] != '==' or '&&' in test or test[-1].isidentifier():
                return None
            subjects.add(tuple(test[:-2]))
            cases += ['case', test[-1], ':']
        at = statement_end(tokens, header_end)
        cases += [*tokens[header_end:at], 'break', ';']
        if tokens[at] != 'else':
            break
        at += 1
    else:
        cases += ['default', ':', *tokens[at:statement_end(tokens, at)]]
    return ['switch', '(', *subjects.pop(), ')', '{', *cases, '}'] if len(subjects) == 1 else None


def switch_as_if(tokens: Tokens, at: int) -> Tokens:
    """For one whose cases do not fall through."""
    start = closing(tokens, at + 1)
    subject, at = tokens[at + 2:start - 1], start + 1
    chain: Tokens = []
    while tokens[at] != '}':
        tests: Tokens = []
        while tokens[at] == 'case':
            tests += ['||', *subject, '==', tokens[at + 1]]
            at += 3
        at += 2 * (tokens[at] == 'default')
        chain += ['else', *(['if', '(', *tests[1:], ')'] if tests else []), '{']
        while tokens[at] not in ('case', 'default', '}'):
            end = statement_end(tokens, at)
            chain += [] if tokens[at] == 'break' else tokens[at:end]
            at = end
        chain.append('}')
    return chain[1:]


def change_choices(tokens: Tokens, chance: random.Random) -> Tokens:
    for at, token in enumerate(tokens):
        changed = switch_as_if(tokens, at) if token == 'switch' else None
        if token == 'if' and tokens[at - 1] != 'else':
            changed = if_as_switch(tokens, at)
        if changed:
            return tokens[:at] + changed + change_choices(tokens[statement_end(tokens, at):], chance)
    return tokens


def extract_function(tokens: Tokens, _: random.Random) -> Tokens:
    """Moves the longest loop or choice out of main. Read the other way, the pair is a function inlined."""
    before, statements, after = around_main(tokens)
    movable = [each for each in statements
               if each[0] in ('for', 'while', 'do', 'if') and 'return' not in each]
    if not movable:
        return tokens
    body = chosen = max(movable, key=len)
    parameters: Tokens = []
    arguments: Tokens = []
    for declaration in one_by_one([each for each in statements if each[0] in TYPES]):
        name = declared_name(declaration)
        if name not in chosen:
            continue
        head = declaration[:declaration.index(name)]
        is_array = declaration[len(head) + 1] == '['
        is_set = re.search(rf'(& |\+\+ |-- ){name} | {name} (\W?=|\+\+|--) ',
                           ' '.join(chosen).replace('== ', ''))
        parameters += [',', *head, *(['*'] if is_array or is_set else []), name + '_in']
        arguments += [',', *(['&'] if is_set and not is_array else []), name]
        use = ['(', '*', name + '_in', ')'] if is_set and not is_array else [name + '_in']
        body = flat([use if word == name else [word] for word in body])
    statements[statements.index(chosen)] = ['helper', '(', *arguments[1:], ')', ';']
    main = before.index('main') - (before[before.index('main') - 1] in TYPES)
    helper = ['void', 'helper', '(', *parameters[1:], ')', '{', *body, '}']
    return before[:main] + helper + before[main:] + flat(statements) + after


DISGUISES: dict[str, Disguise | None] = {
    'nothing more': None,
    'small edits': edit_statements,
    'declarations moved': move_declarations,
    'statements reordered': reorder_statements,
    'for against while': change_loops,
    'switch against if': change_choices,
    'a function extracted': extract_function,
}


def disguised(text: str, disguise: Disguise | None, chance: random.Random) -> str | None:
    """Names, layout, comments and the order of functions change too. None if the disguise does not apply."""
    original = [token for token in TOKEN.findall(text) if not token.startswith(('/*', '//'))]
    try:
        tokens = disguise(original, chance) if disguise else original
    except (ValueError, IndexError, StopIteration):
        return None  # Some of the class's programs are not valid C.
    if disguise and tokens == original:
        return None
    ends = [' ', '\n', '\n\t', ' /* next */\n']
    return ''.join(f'\n{token}\n' if token[0] == '#'
                   else token + (chance.choice(ends) if token in ';{}' else ' ')
                   for token in reorder_functions(rename(tokens, chance)))
