// What page.c and pack.c give the page. The model's parts are as in docs/model.md, except that a
// key whose value is null or false is left out, and a location names its file by index.

interface PageData {
    complete: boolean;
    /** The inputs, then the headers. */
    files: QuotedFile[];
    input_count: number;
    programs: Program[];
    /** One for each program. */
    runtimes: Runtime[];
    /** A class gives its definition, categories and extensions as indexes into this. data.js puts them in place. */
    shared: any[];
    blocks: Block[];
    functions: CFunction[];
    rewritings: Rewriting[];
    /** Those of the rewritten files, also outside any body. */
    utf16_strings: { value?: string; location?: Where }[];
    diagnostics: Diagnostic[];
    /** By encoding or attribute string. */
    pieces: Record<string, Piece[]>;
}

interface Program {
    name?: string;
    /** In load order. */
    images: {
        name?: string;
        order: "assumed" | "given" | "final";
        load_rank: number;
        files: { input: number; library?: string; unordered?: true; linkage: "linked" | "maybe" | "dropped" }[];
    }[];
}

interface Runtime {
    /** Each after its superclass. */
    classes: ClassData[];
    loads: Load[];
    hooks: Hook[];
    findings: Finding[];
}

interface QuotedFile {
    path: string;
    /** Of an archive. */
    member?: string;
    /** The ABI of the rewriter's records, if it shows them. */
    records?: "modern" | "legacy";
    /** It was made from another input, which speaks for it. */
    derived?: true;
    /** It shows no lines and no bodies. */
    binary?: true;
    pointer_size?: number;
    excerpts: { line: number; text: string }[];
}

interface Where {
    file: number;
    line?: number;
    /** Left out where it is `line`. */
    end_line?: number;
}

/** Sort by stage, then by the position of the input times `direction`, then as given. */
interface Rank {
    stage: number;
    direction: number;
    input: number;
}

/** A class or its metaclass. */
interface Side {
    complete?: true;
    /** The class at which a lookup goes on, and on which side. */
    next?: number;
    next_class_side?: true;
    /** A selector that the runtime itself answers here. */
    built_in?: string;
    /** The winners that the inputs do not decide, and the category that may win instead. */
    doubts: { selector: string; why: "order" | "linkage" | "linker"; challenger?: number }[];
}

interface ClassData {
    name: string;
    superclass?: number;
    root?: true;
    implemented?: true;
    instance_side: Side;
    class_side: Side;
    definition?: Definition;
    /** Of the class's own lists. */
    rank: Rank;
    /** In lookup order. */
    categories: (Container & { name: string; rank: Rank })[];
    declared_categories: (Container & { name: string })[];
    extensions: Container[];
}

/** A class, or one of its `categories`. */
interface OwnerIndex {
    class: number;
    category?: number;
}

interface Load extends OwnerIndex {
    called?: true;
    /** The linker may fold it into its class. */
    may_fold?: true;
    rank: Rank;
    /** The class whose load must come first. */
    after?: number;
}

type Severity = "error" | "warning" | "note";

interface Finding {
    rule:
        | "category-collision" | "category-replaces-method" | "signature-mismatch"
        | "missing-accessor" | "unsafe-association" | "category-hides-inherited"
        | "unprefixed-method" | "needs-objc-flag" | "category-replaces-sdk-method"
        | "duplicate-class" | "swizzle-conflict";
    severity: Severity;
    class?: string;
    category?: string;
    selector?: string;
    class_side?: true;
    property?: string;
    function?: string;
    key?: string;
    location?: Where;
    same_body?: true;
    /** `written_in` is the method's own `category`. */
    rivals: (OwnerIndex & { written_in?: string })[];
    /** The parties that are none of the user's methods: the SDK's, classes, or the sites of swizzles. */
    others: { name?: string; library?: string; location?: Where }[];
}

/** The function that the rewriter made of a method, of a C function, or of a block in either. */
interface Rewriting {
    class?: string;
    category?: string;
    selector?: string;
    class_method?: true;
    function?: string;
    block?: string;
    tidy?: string;
    location: Where;
}

interface Piece {
    text: string;
    role:
        | "result" | "frame_size" | "self" | "cmd" | "argument" | "offset" | "type" | "optional"
        | "readonly" | "copy" | "retain" | "weak" | "dynamic" | "nonatomic" | "getter" | "setter"
        | "ivar" | "other";
    /** The C type that it stands for, or the name that it gives. */
    value?: string;
}

// ---- From the model ----

type Departure = "listed-twice" | "restored" | "corrected" | "ungrouped" | "added";
type Ownership = "none" | "strong" | "weak" | "unretained";

/** A method, a property or an ivar. */
interface Member {
    selector?: string;
    /** That a method was written in, if the linker has merged it into another list. */
    category?: string;
    name?: string;
    encoding?: string;
    attributes?: string;
    table_attributes?: string;
    imp?: string;
    declaration?: string;
    type?: string;
    getter?: string;
    setter?: string;
    ivar?: string;
    dynamic?: true;
    redeclares_sdk?: true;
    in_unknown_macro?: true;
    direct?: true;
    offset?: number;
    size?: number;
    alignment?: number;
    bit_width?: number;
    bit_offset?: number;
    ownership?: Ownership;
    origin?: "interface" | "extension" | "category" | "protocol" | "implementation" | "synthesized";
    departure?: Departure;
    body?: Statements;
    location?: Where;
    declared_at?: Where;
    table_row?: Where;
}

type ListName =
    "instance_methods" | "class_methods" | "properties" | "class_properties" | "protocols" | "ivars";

/** A class, a category or an extension. A list that is left out is not in the input. */
interface Container extends Partial<Record<Exclude<ListName, "protocols">, Member[]>> {
    protocols?: string[];
    record?: Initializer;
    input: number;
    location?: Where;
    declared_at?: Where;
}

interface Definition extends Container {
    sdk?: true;
    runtime_name?: string;
    inherited_size?: number;
    instance_start?: number;
    instance_size?: number;
    layout_rests_on?: string;
    metaclass_record?: Initializer;
    ro_record?: Initializer;
    metaclass_ro_record?: Initializer;
}

interface Initializer {
    symbol?: string;
    fields?: { name: string; value: string | number; location?: Where; target?: Where }[];
    location?: Where;
}

interface Association {
    operation: "set" | "get" | "remove";
    object?: string;
    key?: string;
    value?: string;
    policy?: string;
    location?: Where;
}

interface Send {
    receiver?: string;
    selector?: string;
    expression?: string;
    to_class?: true;
    to_super?: true;
    line: number;
}

interface Statements {
    sends?: Send[];
    strings?: { value?: string; utf16?: true; location?: Where }[];
    autorelease_pools?: Where[];
    associations?: Association[];
    location?: Where;
}

interface CFunction {
    name?: string;
    body?: Statements;
    location?: Where;
}

interface Capture {
    name: string;
    type?: string;
    kind?: "value" | "byref" | "strong" | "weak" | "unretained" | "static" | "constant";
    byref?: { name?: string; fields?: { name: string; type?: string }[]; has_helpers?: true; location?: Where };
    departure?: Departure;
}

interface Block {
    name: string;
    function?: string;
    class?: string;
    category?: string;
    selector?: string;
    class_method?: true;
    parent?: string;
    signature?: string;
    kind?: "global" | "stack";
    written_kind?: "global" | "stack";
    captures?: Capture[];
    invoke?: string;
    copy_helper?: string;
    body?: Statements;
    input: number;
    location?: Where;
    literal?: Where;
}

interface Hook {
    operation: "exchange" | "replace" | "add";
    class?: string;
    selector?: string;
    class_side?: true;
    other_class?: string;
    other_selector?: string;
    site_class?: string;
    site_category?: string;
    site_selector?: string;
    site_class_method?: true;
    site_function?: string;
    input: number;
    location?: Where;
}

interface Diagnostic {
    severity: Severity;
    code: string;
    message: string;
    location?: Where;
}
