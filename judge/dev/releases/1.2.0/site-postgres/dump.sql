--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: course_first_a7937b; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA course_first_a7937b;


--
-- Name: course_second_16367a; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA course_second_16367a;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accounts; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.accounts (
    username text NOT NULL,
    hash text NOT NULL,
    listed_hash text NOT NULL
);


--
-- Name: announcements; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.announcements (
    id bigint NOT NULL,
    section text NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL,
    is_withdrawn bigint NOT NULL
);


--
-- Name: course; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.course (
    id text NOT NULL,
    definition bytea NOT NULL
);


--
-- Name: drafts; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.drafts (
    activity text NOT NULL,
    username text NOT NULL,
    problem text NOT NULL,
    language text NOT NULL,
    source bytea NOT NULL,
    version bigint DEFAULT 1 NOT NULL,
    writer text DEFAULT ''::text NOT NULL,
    edit bigint DEFAULT 0 NOT NULL
);


--
-- Name: enrolments; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.enrolments (
    person bigint NOT NULL,
    "position" bigint NOT NULL,
    role bigint NOT NULL,
    sections text NOT NULL,
    is_listed bigint NOT NULL,
    team text NOT NULL
);


--
-- Name: exam_visits; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.exam_visits (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    kind bigint NOT NULL,
    address text NOT NULL,
    session text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: exceptions; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.exceptions (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    kind bigint NOT NULL,
    opens bigint NOT NULL,
    due bigint NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: files; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.files (
    sha256 text NOT NULL,
    part bigint NOT NULL,
    bytes bytea NOT NULL
);


--
-- Name: hand_ins; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.hand_ins (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    problem text NOT NULL,
    language text NOT NULL,
    arrived bigint NOT NULL,
    timing bigint NOT NULL,
    digest text NOT NULL,
    is_misread bigint NOT NULL,
    nonce text NOT NULL,
    admission bigint DEFAULT 0 NOT NULL,
    owner bigint DEFAULT 0 NOT NULL,
    entry bigint DEFAULT 0 NOT NULL
);


--
-- Name: hand_marks; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.hand_marks (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    problem text NOT NULL,
    kind bigint NOT NULL,
    criterion text NOT NULL,
    points text NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL,
    program text DEFAULT ''::text NOT NULL,
    out_of text DEFAULT ''::text NOT NULL
);


--
-- Name: idle_workers; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.idle_workers (
    channel text NOT NULL,
    worker text NOT NULL,
    lane text NOT NULL,
    languages text NOT NULL,
    since bigint NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.jobs (
    id text NOT NULL,
    owner text NOT NULL,
    priority bigint NOT NULL,
    turn bigint NOT NULL,
    queued bigint NOT NULL,
    language text NOT NULL,
    worker text DEFAULT ''::text NOT NULL,
    lease text DEFAULT ''::text NOT NULL,
    leased_until bigint DEFAULT 0 NOT NULL,
    finished bigint DEFAULT 0 NOT NULL,
    request bytea NOT NULL,
    result bytea,
    attempts bigint DEFAULT 0 NOT NULL,
    snapshot text DEFAULT ''::text NOT NULL,
    stage bigint DEFAULT 0 NOT NULL
);


--
-- Name: journal; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.journal (
    activity text NOT NULL,
    "position" bigint NOT NULL,
    event text NOT NULL
);


--
-- Name: judge_schema; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.judge_schema (
    version bigint NOT NULL
);


--
-- Name: judgements; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.judgements (
    hand_in bigint NOT NULL,
    revision bigint NOT NULL,
    verdict text NOT NULL,
    share text NOT NULL,
    is_doubtful bigint NOT NULL,
    parts text DEFAULT ''::text NOT NULL,
    owner bigint DEFAULT 0 NOT NULL
);


--
-- Name: last_seen; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.last_seen (
    username text NOT NULL,
    seen bigint NOT NULL
);


--
-- Name: last_trials; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.last_trials (
    username text NOT NULL,
    activity text NOT NULL,
    problem text NOT NULL
);


--
-- Name: listings; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.listings (
    username text NOT NULL,
    course text NOT NULL,
    is_first bigint NOT NULL
);


--
-- Name: outbox; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.outbox (
    column_url text NOT NULL,
    subject text NOT NULL,
    points text NOT NULL,
    out_of text NOT NULL,
    submitted bigint NOT NULL,
    state bigint NOT NULL,
    failure text NOT NULL
);


--
-- Name: owners; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.owners (
    id bigint NOT NULL,
    person bigint NOT NULL
);


--
-- Name: people; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.people (
    id bigint NOT NULL,
    username text NOT NULL,
    name text NOT NULL
);


--
-- Name: platform_accounts; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.platform_accounts (
    platform text NOT NULL,
    subject text NOT NULL,
    username text NOT NULL,
    is_proved bigint NOT NULL
);


--
-- Name: platform_classes; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.platform_classes (
    id text NOT NULL,
    platform text NOT NULL,
    deployment text NOT NULL,
    context text NOT NULL,
    title text NOT NULL,
    members_url text NOT NULL,
    columns_url text NOT NULL
);


--
-- Name: platform_columns; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.platform_columns (
    url text NOT NULL,
    class text NOT NULL,
    activity text NOT NULL
);


--
-- Name: platform_members; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.platform_members (
    class text NOT NULL,
    subject text NOT NULL,
    name text NOT NULL,
    id_number text NOT NULL,
    login text NOT NULL,
    role bigint NOT NULL,
    username text NOT NULL,
    has_left bigint NOT NULL,
    was_parted bigint NOT NULL
);


--
-- Name: platforms; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.platforms (
    id text NOT NULL,
    issuer text NOT NULL,
    client_id text NOT NULL,
    name text NOT NULL,
    login_url text NOT NULL,
    token_url text NOT NULL,
    keys_url text NOT NULL,
    token_audience text NOT NULL,
    private_key text NOT NULL
);


--
-- Name: programs; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.programs (
    hand_in bigint NOT NULL,
    files bytea NOT NULL,
    full_size bigint NOT NULL
);


--
-- Name: releases; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.releases (
    id bigint NOT NULL,
    activity text NOT NULL,
    is_released bigint NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: remarks; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.remarks (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    problem text NOT NULL,
    kind bigint NOT NULL,
    hand_in bigint NOT NULL,
    line bigint NOT NULL,
    subject bigint NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: results; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.results (
    job text NOT NULL,
    record bytea NOT NULL,
    full_size bigint DEFAULT 0 NOT NULL
);


--
-- Name: sessions; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.sessions (
    digest text NOT NULL,
    username text NOT NULL,
    started bigint NOT NULL,
    course text DEFAULT ''::text NOT NULL,
    subject text DEFAULT ''::text NOT NULL,
    is_own bigint DEFAULT 1 NOT NULL
);


--
-- Name: settings; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.settings (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: spare_drafts; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.spare_drafts (
    activity text NOT NULL,
    username text NOT NULL,
    problem text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    language text NOT NULL,
    source bytea NOT NULL,
    kept bigint NOT NULL
);


--
-- Name: tool_key; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.tool_key (
    id bigint NOT NULL,
    private_key text NOT NULL
);


--
-- Name: uploads; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.uploads (
    hand_in bigint NOT NULL,
    files bytea NOT NULL,
    full_size bigint NOT NULL
);


--
-- Name: workers; Type: TABLE; Schema: course_first_a7937b; Owner: -
--

CREATE TABLE course_first_a7937b.workers (
    id text NOT NULL,
    seen bigint NOT NULL,
    description bytea NOT NULL
);


--
-- Name: accounts; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.accounts (
    username text NOT NULL,
    hash text NOT NULL,
    listed_hash text NOT NULL
);


--
-- Name: announcements; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.announcements (
    id bigint NOT NULL,
    section text NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL,
    is_withdrawn bigint NOT NULL
);


--
-- Name: course; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.course (
    id text NOT NULL,
    definition bytea NOT NULL
);


--
-- Name: drafts; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.drafts (
    activity text NOT NULL,
    username text NOT NULL,
    problem text NOT NULL,
    language text NOT NULL,
    source bytea NOT NULL,
    version bigint DEFAULT 1 NOT NULL,
    writer text DEFAULT ''::text NOT NULL,
    edit bigint DEFAULT 0 NOT NULL
);


--
-- Name: enrolments; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.enrolments (
    person bigint NOT NULL,
    "position" bigint NOT NULL,
    role bigint NOT NULL,
    sections text NOT NULL,
    is_listed bigint NOT NULL,
    team text NOT NULL
);


--
-- Name: exam_visits; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.exam_visits (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    kind bigint NOT NULL,
    address text NOT NULL,
    session text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: exceptions; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.exceptions (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    kind bigint NOT NULL,
    opens bigint NOT NULL,
    due bigint NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: files; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.files (
    sha256 text NOT NULL,
    part bigint NOT NULL,
    bytes bytea NOT NULL
);


--
-- Name: hand_ins; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.hand_ins (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    problem text NOT NULL,
    language text NOT NULL,
    arrived bigint NOT NULL,
    timing bigint NOT NULL,
    digest text NOT NULL,
    is_misread bigint NOT NULL,
    nonce text NOT NULL,
    admission bigint DEFAULT 0 NOT NULL,
    owner bigint DEFAULT 0 NOT NULL,
    entry bigint DEFAULT 0 NOT NULL
);


--
-- Name: hand_marks; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.hand_marks (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    problem text NOT NULL,
    kind bigint NOT NULL,
    criterion text NOT NULL,
    points text NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL,
    program text DEFAULT ''::text NOT NULL,
    out_of text DEFAULT ''::text NOT NULL
);


--
-- Name: idle_workers; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.idle_workers (
    channel text NOT NULL,
    worker text NOT NULL,
    lane text NOT NULL,
    languages text NOT NULL,
    since bigint NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.jobs (
    id text NOT NULL,
    owner text NOT NULL,
    priority bigint NOT NULL,
    turn bigint NOT NULL,
    queued bigint NOT NULL,
    language text NOT NULL,
    worker text DEFAULT ''::text NOT NULL,
    lease text DEFAULT ''::text NOT NULL,
    leased_until bigint DEFAULT 0 NOT NULL,
    finished bigint DEFAULT 0 NOT NULL,
    request bytea NOT NULL,
    result bytea,
    attempts bigint DEFAULT 0 NOT NULL,
    snapshot text DEFAULT ''::text NOT NULL,
    stage bigint DEFAULT 0 NOT NULL
);


--
-- Name: journal; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.journal (
    activity text NOT NULL,
    "position" bigint NOT NULL,
    event text NOT NULL
);


--
-- Name: judge_schema; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.judge_schema (
    version bigint NOT NULL
);


--
-- Name: judgements; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.judgements (
    hand_in bigint NOT NULL,
    revision bigint NOT NULL,
    verdict text NOT NULL,
    share text NOT NULL,
    is_doubtful bigint NOT NULL,
    parts text DEFAULT ''::text NOT NULL,
    owner bigint DEFAULT 0 NOT NULL
);


--
-- Name: last_seen; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.last_seen (
    username text NOT NULL,
    seen bigint NOT NULL
);


--
-- Name: last_trials; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.last_trials (
    username text NOT NULL,
    activity text NOT NULL,
    problem text NOT NULL
);


--
-- Name: listings; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.listings (
    username text NOT NULL,
    course text NOT NULL,
    is_first bigint NOT NULL
);


--
-- Name: outbox; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.outbox (
    column_url text NOT NULL,
    subject text NOT NULL,
    points text NOT NULL,
    out_of text NOT NULL,
    submitted bigint NOT NULL,
    state bigint NOT NULL,
    failure text NOT NULL
);


--
-- Name: owners; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.owners (
    id bigint NOT NULL,
    person bigint NOT NULL
);


--
-- Name: people; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.people (
    id bigint NOT NULL,
    username text NOT NULL,
    name text NOT NULL
);


--
-- Name: platform_accounts; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.platform_accounts (
    platform text NOT NULL,
    subject text NOT NULL,
    username text NOT NULL,
    is_proved bigint NOT NULL
);


--
-- Name: platform_classes; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.platform_classes (
    id text NOT NULL,
    platform text NOT NULL,
    deployment text NOT NULL,
    context text NOT NULL,
    title text NOT NULL,
    members_url text NOT NULL,
    columns_url text NOT NULL
);


--
-- Name: platform_columns; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.platform_columns (
    url text NOT NULL,
    class text NOT NULL,
    activity text NOT NULL
);


--
-- Name: platform_members; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.platform_members (
    class text NOT NULL,
    subject text NOT NULL,
    name text NOT NULL,
    id_number text NOT NULL,
    login text NOT NULL,
    role bigint NOT NULL,
    username text NOT NULL,
    has_left bigint NOT NULL,
    was_parted bigint NOT NULL
);


--
-- Name: platforms; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.platforms (
    id text NOT NULL,
    issuer text NOT NULL,
    client_id text NOT NULL,
    name text NOT NULL,
    login_url text NOT NULL,
    token_url text NOT NULL,
    keys_url text NOT NULL,
    token_audience text NOT NULL,
    private_key text NOT NULL
);


--
-- Name: programs; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.programs (
    hand_in bigint NOT NULL,
    files bytea NOT NULL,
    full_size bigint NOT NULL
);


--
-- Name: releases; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.releases (
    id bigint NOT NULL,
    activity text NOT NULL,
    is_released bigint NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: remarks; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.remarks (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    problem text NOT NULL,
    kind bigint NOT NULL,
    hand_in bigint NOT NULL,
    line bigint NOT NULL,
    subject bigint NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: results; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.results (
    job text NOT NULL,
    record bytea NOT NULL,
    full_size bigint DEFAULT 0 NOT NULL
);


--
-- Name: sessions; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.sessions (
    digest text NOT NULL,
    username text NOT NULL,
    started bigint NOT NULL,
    course text DEFAULT ''::text NOT NULL,
    subject text DEFAULT ''::text NOT NULL,
    is_own bigint DEFAULT 1 NOT NULL
);


--
-- Name: settings; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.settings (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: spare_drafts; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.spare_drafts (
    activity text NOT NULL,
    username text NOT NULL,
    problem text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    language text NOT NULL,
    source bytea NOT NULL,
    kept bigint NOT NULL
);


--
-- Name: tool_key; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.tool_key (
    id bigint NOT NULL,
    private_key text NOT NULL
);


--
-- Name: uploads; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.uploads (
    hand_in bigint NOT NULL,
    files bytea NOT NULL,
    full_size bigint NOT NULL
);


--
-- Name: workers; Type: TABLE; Schema: course_second_16367a; Owner: -
--

CREATE TABLE course_second_16367a.workers (
    id text NOT NULL,
    seen bigint NOT NULL,
    description bytea NOT NULL
);


--
-- Name: accounts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accounts (
    username text NOT NULL,
    hash text NOT NULL,
    listed_hash text NOT NULL
);


--
-- Name: announcements; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.announcements (
    id bigint NOT NULL,
    section text NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL,
    is_withdrawn bigint NOT NULL
);


--
-- Name: course; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.course (
    id text NOT NULL,
    definition bytea NOT NULL
);


--
-- Name: drafts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.drafts (
    activity text NOT NULL,
    username text NOT NULL,
    problem text NOT NULL,
    language text NOT NULL,
    source bytea NOT NULL,
    version bigint DEFAULT 1 NOT NULL,
    writer text DEFAULT ''::text NOT NULL,
    edit bigint DEFAULT 0 NOT NULL
);


--
-- Name: enrolments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.enrolments (
    person bigint NOT NULL,
    "position" bigint NOT NULL,
    role bigint NOT NULL,
    sections text NOT NULL,
    is_listed bigint NOT NULL,
    team text NOT NULL
);


--
-- Name: exam_visits; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.exam_visits (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    kind bigint NOT NULL,
    address text NOT NULL,
    session text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: exceptions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.exceptions (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    kind bigint NOT NULL,
    opens bigint NOT NULL,
    due bigint NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.files (
    sha256 text NOT NULL,
    part bigint NOT NULL,
    bytes bytea NOT NULL
);


--
-- Name: hand_ins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.hand_ins (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    problem text NOT NULL,
    language text NOT NULL,
    arrived bigint NOT NULL,
    timing bigint NOT NULL,
    digest text NOT NULL,
    is_misread bigint NOT NULL,
    nonce text NOT NULL,
    admission bigint DEFAULT 0 NOT NULL,
    owner bigint DEFAULT 0 NOT NULL,
    entry bigint DEFAULT 0 NOT NULL
);


--
-- Name: hand_marks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.hand_marks (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    problem text NOT NULL,
    kind bigint NOT NULL,
    criterion text NOT NULL,
    points text NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL,
    program text DEFAULT ''::text NOT NULL,
    out_of text DEFAULT ''::text NOT NULL
);


--
-- Name: idle_workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.idle_workers (
    channel text NOT NULL,
    worker text NOT NULL,
    lane text NOT NULL,
    languages text NOT NULL,
    since bigint NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    id text NOT NULL,
    owner text NOT NULL,
    priority bigint NOT NULL,
    turn bigint NOT NULL,
    queued bigint NOT NULL,
    language text NOT NULL,
    worker text DEFAULT ''::text NOT NULL,
    lease text DEFAULT ''::text NOT NULL,
    leased_until bigint DEFAULT 0 NOT NULL,
    finished bigint DEFAULT 0 NOT NULL,
    request bytea NOT NULL,
    result bytea,
    attempts bigint DEFAULT 0 NOT NULL,
    snapshot text DEFAULT ''::text NOT NULL,
    stage bigint DEFAULT 0 NOT NULL
);


--
-- Name: journal; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.journal (
    activity text NOT NULL,
    "position" bigint NOT NULL,
    event text NOT NULL
);


--
-- Name: judge_schema; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.judge_schema (
    version bigint NOT NULL
);


--
-- Name: judgements; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.judgements (
    hand_in bigint NOT NULL,
    revision bigint NOT NULL,
    verdict text NOT NULL,
    share text NOT NULL,
    is_doubtful bigint NOT NULL,
    parts text DEFAULT ''::text NOT NULL,
    owner bigint DEFAULT 0 NOT NULL
);


--
-- Name: last_seen; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.last_seen (
    username text NOT NULL,
    seen bigint NOT NULL
);


--
-- Name: last_trials; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.last_trials (
    username text NOT NULL,
    activity text NOT NULL,
    problem text NOT NULL
);


--
-- Name: listings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.listings (
    username text NOT NULL,
    course text NOT NULL,
    is_first bigint NOT NULL
);


--
-- Name: outbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.outbox (
    column_url text NOT NULL,
    subject text NOT NULL,
    points text NOT NULL,
    out_of text NOT NULL,
    submitted bigint NOT NULL,
    state bigint NOT NULL,
    failure text NOT NULL
);


--
-- Name: owners; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.owners (
    id bigint NOT NULL,
    person bigint NOT NULL
);


--
-- Name: people; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.people (
    id bigint NOT NULL,
    username text NOT NULL,
    name text NOT NULL
);


--
-- Name: platform_accounts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.platform_accounts (
    platform text NOT NULL,
    subject text NOT NULL,
    username text NOT NULL,
    is_proved bigint NOT NULL
);


--
-- Name: platform_classes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.platform_classes (
    id text NOT NULL,
    platform text NOT NULL,
    deployment text NOT NULL,
    context text NOT NULL,
    title text NOT NULL,
    members_url text NOT NULL,
    columns_url text NOT NULL
);


--
-- Name: platform_columns; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.platform_columns (
    url text NOT NULL,
    class text NOT NULL,
    activity text NOT NULL
);


--
-- Name: platform_members; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.platform_members (
    class text NOT NULL,
    subject text NOT NULL,
    name text NOT NULL,
    id_number text NOT NULL,
    login text NOT NULL,
    role bigint NOT NULL,
    username text NOT NULL,
    has_left bigint NOT NULL,
    was_parted bigint NOT NULL
);


--
-- Name: platforms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.platforms (
    id text NOT NULL,
    issuer text NOT NULL,
    client_id text NOT NULL,
    name text NOT NULL,
    login_url text NOT NULL,
    token_url text NOT NULL,
    keys_url text NOT NULL,
    token_audience text NOT NULL,
    private_key text NOT NULL
);


--
-- Name: programs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.programs (
    hand_in bigint NOT NULL,
    files bytea NOT NULL,
    full_size bigint NOT NULL
);


--
-- Name: releases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.releases (
    id bigint NOT NULL,
    activity text NOT NULL,
    is_released bigint NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: remarks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.remarks (
    id bigint NOT NULL,
    activity text NOT NULL,
    student text NOT NULL,
    problem text NOT NULL,
    kind bigint NOT NULL,
    hand_in bigint NOT NULL,
    line bigint NOT NULL,
    subject bigint NOT NULL,
    note text NOT NULL,
    author text NOT NULL,
    made bigint NOT NULL
);


--
-- Name: results; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.results (
    job text NOT NULL,
    record bytea NOT NULL,
    full_size bigint DEFAULT 0 NOT NULL
);


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    digest text NOT NULL,
    username text NOT NULL,
    started bigint NOT NULL,
    course text DEFAULT ''::text NOT NULL,
    subject text DEFAULT ''::text NOT NULL,
    is_own bigint DEFAULT 1 NOT NULL
);


--
-- Name: settings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: spare_drafts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.spare_drafts (
    activity text NOT NULL,
    username text NOT NULL,
    problem text NOT NULL,
    id text NOT NULL,
    "position" bigint NOT NULL,
    language text NOT NULL,
    source bytea NOT NULL,
    kept bigint NOT NULL
);


--
-- Name: tool_key; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tool_key (
    id bigint NOT NULL,
    private_key text NOT NULL
);


--
-- Name: uploads; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.uploads (
    hand_in bigint NOT NULL,
    files bytea NOT NULL,
    full_size bigint NOT NULL
);


--
-- Name: workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workers (
    id text NOT NULL,
    seen bigint NOT NULL,
    description bytea NOT NULL
);


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.accounts (username, hash, listed_hash) FROM stdin;
\.


--
-- Data for Name: announcements; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.announcements (id, section, note, author, made, is_withdrawn) FROM stdin;
1		The lab is in room 三.	teacher	1798921358	0
\.


--
-- Data for Name: course; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.course (id, definition) FROM stdin;
first	\\xb46d6163636f756e74735f66696c65a2647061746878212f746d702f746d706f6c6172683668672f636f757273652f66697273742e637376667368613235367840643033653136333035376364643930616233623161636635636364626266313931383161303531316237366435376162353961396336313662326236623166616a6163746976697469657383b566636c6f736573f667636f6e74657374f669646561646c696e6573806b6465736372697074696f6ea262656e60627a686065647261777380646578616df668666565646261636b006466696c65a2647061746878212f746d702f746d706f6c6172683668672f636f757273652f7765656b2e79616d6c667368613235367840326436663164333937353933616336383865666361306264613366636564383465363534343335346330376563303831653664646164343837353831656332366667726f757073f468686f6d65776f726bab6b61646a7573746d656e74738068656e636f64696e67606a657874656e73696f6e738065666c616773806968616e6465645f696e806568696e747302696c616e67756167657381a36a657874656e73696f6e7381632e707962696467707974686f6e33646e616d6568507974686f6e20336870726f626c656d7381a462696465746f74616c6872656a756467657300687265766973696f6e1b07569b8ed4eba3db6776657273696f6ea6676a756467696e67784032646265353964633736646637373034316163373137303465316633626538646365663939323362663462306333623036396334316462643165633934616539696d61785f73636f7265fa42c8000068736e617073686f74784035393134333333666236626137316165363531313637643165376261343262353635313931616136346363623737346233643761393261663839663332363936657465737473026d74696d655f6c696d69745f75731a004c4b40657469746c65a262656e65746f74616c627a686066736368656d65a76c626573745f617474656d7074f468646561646c696e65f66765646974696f6e016c6d61785f617474656d707473f66870726f626c656d7381a46c6d61785f617474656d707473f666706f696e7473fa42c800006770726f626c656d65746f74616c66727562726963f666727562726963806773636f72696e67036a73686f775f746573747301647a6f6e6563555443626964647765656b686d61785f73697a651a01400000656f70656e73f66c7265706c616365645f666f7280687265706c61636573606873656374696f6e73806873747564656e7473806474657874782770726f626c656d733a205b746f74616c5d0a6c616e6775616765733a205b707974686f6e335d0a657469746c65a262656e647765656b627a68606d756e6465727374616e64696e67f666776569676874fa3f800000b566636c6f736573f667636f6e74657374f669646561646c696e6573806b6465736372697074696f6ea262656e60627a686065647261777380646578616df668666565646261636b006466696c65a2647061746878222f746d702f746d706f6c6172683668672f636f757273652f70616972732e79616d6c667368613235367840393463663032663361333934656333316165316633306232393734656566386138383634343338393965393236623131326632373862326232366562336136316667726f757073f568686f6d65776f726bab6b61646a7573746d656e74738068656e636f64696e67606a657874656e73696f6e738065666c616773806968616e6465645f696e806568696e747300696c616e67756167657381a36a657874656e73696f6e7381632e707962696467707974686f6e33646e616d6568507974686f6e20336870726f626c656d7381a462696465746f74616c6872656a756467657300687265766973696f6e1b07569b8ed4eba3db6776657273696f6ea6676a756467696e67784032646265353964633736646637373034316163373137303465316633626538646365663939323362663462306333623036396334316462643165633934616539696d61785f73636f7265fa42c8000068736e617073686f74784035393134333333666236626137316165363531313637643165376261343262353635313931616136346363623737346233643761393261663839663332363936657465737473026d74696d655f6c696d69745f75731a004c4b40657469746c65a262656e65746f74616c627a686066736368656d65a76c626573745f617474656d7074f468646561646c696e65f66765646974696f6e016c6d61785f617474656d707473f66870726f626c656d7381a46c6d61785f617474656d707473f666706f696e7473fa42c800006770726f626c656d65746f74616c66727562726963f666727562726963806773636f72696e67036a73686f775f746573747301647a6f6e6563555443626964657061697273686d61785f73697a651a01400000656f70656e73f66c7265706c616365645f666f7280687265706c61636573606873656374696f6e73806873747564656e7473806474657874783370726f626c656d733a205b746f74616c5d0a6c616e6775616765733a205b707974686f6e335d0a68696e74733a206e6f6e650a657469746c65a262656e657061697273627a68606d756e6465727374616e64696e67f666776569676874fa3f800000b566636c6f736573f667636f6e74657374f669646561646c696e6573806b6465736372697074696f6ea262656e60627a686065647261777381a665636f756e7401646974656da46c6d61785f617474656d707473f666706f696e7473fa42c800006770726f626c656d6066727562726963f6656c6576656c00657069636b73848263616e6e8166747269706c658263626f628166646f75626c6582636375698166747269706c65826d753430333963326631333730338166646f75626c6565706c616365026474616773816574696d6573646578616df668666565646261636b006466696c65a2647061746878222f746d702f746d706f6c6172683668672f636f757273652f70617065722e79616d6c667368613235367840353463623137316137376630633862343661363262613763396533623363653335386663616666613432643066343232396565336436333734373166646139366667726f757073f468686f6d65776f726bab6b61646a7573746d656e74738068656e636f64696e67606a657874656e73696f6e738065666c616773806968616e6465645f696e806568696e747302696c616e67756167657382a36a657874656e73696f6e7381632e707962696467707974686f6e33646e616d6568507974686f6e2033a36a657874656e73696f6e7382652e79616d6c642e796d6c62696467616e7377657273646e616d6567416e73776572736870726f626c656d7385a46269646663686f6f73656872656a756467657300687265766973696f6e1b02b739f294f677716776657273696f6ea7676a756467696e67784034636666346138323364316639373533323364386235316432316138366132646363373330636130643064336434396163316136623532353630383764666665696d61785f73636f7265fa42c8000068736e617073686f747840653731356531353965663664363831363632396331616363653535663737316334316465393762306264396432353762303733643838383238373965633733386d74616b65735f616e7377657273f5657465737473026d74696d655f6c696d69745f75731a000f4240657469746c65a262656e6663686f6f7365627a6860a46269646466696c6c6872656a756467657300687265766973696f6e1b07c61166e2d7e1f56776657273696f6ea7676a756467696e67784063623963653365306233653461616562393438393761613964346662303037316238323264376336646165333466666634636563313864666262613937666537696d61785f73636f7265fa42c8000068736e617073686f747840663965373333303938653061626439646635386364303662646438356638316638643937653365346362656633663561316131383035353363386361383238366d74616b65735f616e7377657273f5657465737473026d74696d655f6c696d69745f75731a004c4b40657469746c65a262656e6466696c6c627a6860a664647261770062696466646f75626c65666c6162656c73a3656c6576656c00687072616374696365f46474616773816574696d65736872656a756467657300687265766973696f6e1b030eadb3b6f4e5c16776657273696f6ea6676a756467696e67784064386361323932343663323265613235636133353138616637363739313234356562646332646230316665636430393030653433333033386237636132616662696d61785f73636f7265fa42c8000068736e617073686f74784065653932313164303464356237373034316236333136383732623730393363623561363732623034366164653162353435313330386430653437636239313637657465737473016d74696d655f6c696d69745f75731a004c4b40657469746c65a262656e66646f75626c65627a6860a664647261770062696466747269706c65666c6162656c73a3656c6576656c00687072616374696365f46474616773816574696d65736872656a756467657300687265766973696f6e1b09d4f9830fbc071c6776657273696f6ea6676a756467696e67784062363834613534386264326563636566613165376435393034633462376335656535383139326661386562396664333063363261663631333432613266653039696d61785f73636f7265fa42c8000068736e617073686f74784032386361303336663361613338616532343831623930363932316262316162636263343535373739646339373032396231326539656461636164383763343332657465737473016d74696d655f6c696d69745f75731a004c4b40657469746c65a262656e66747269706c65627a6860a46269646d756e6465727374616e64696e676872656a756467657300687265766973696f6e1b09eeb2d90825eb826776657273696f6ea7676a756467696e676d756e6465727374616e64696e67696d61785f73636f7265fa42c8000068736e617073686f747840633963356432616431653163313766643665306636336235323063633664663561353334346331313364316631373036646166323331336163363637626464636d74616b65735f616e7377657273f5657465737473006d74696d655f6c696d69745f757300657469746c65a262656e78205175657374696f6e732061626f757420796f7572206f776e2070726f6772616d627a68781ee585b3e4ba8ee4bda0e887aae5b7b1e7a88be5ba8fe79a84e997aee9a29866736368656d65a76c626573745f617474656d7074f468646561646c696e65f66765646974696f6e016c6d61785f617474656d707473f66870726f626c656d7385a46c6d61785f617474656d707473f666706f696e7473fa42c800006770726f626c656d6663686f6f736566727562726963f6a46c6d61785f617474656d707473f666706f696e7473fa42c800006770726f626c656d6466696c6c66727562726963f6a46c6d61785f617474656d707473f666706f696e7473fa42c800006770726f626c656d66646f75626c6566727562726963f6a46c6d61785f617474656d707473f666706f696e7473fa42c800006770726f626c656d66747269706c6566727562726963f6a46c6d61785f617474656d707473f666706f696e7473fa412000006770726f626c656d6d756e6465727374616e64696e6766727562726963f666727562726963806773636f72696e67036a73686f775f746573747301647a6f6e6563555443626964657061706572686d61785f73697a651a01400000656f70656e73f66c7265706c616365645f666f7280687265706c61636573606873656374696f6e73806873747564656e747380647465787478876c616e6775616765733a205b707974686f6e335d0a70726f626c656d733a0a20202d2063686f6f73650a20202d2066696c6c0a20202d207b647261773a20312c20746167733a205b74696d65735d7d0a756e6465727374616e64696e673a207b7175657374696f6e733a20322c20706f696e74733a2031302c2061626f75743a207765656b7d0a657469746c65a262656e657061706572627a68606d756e6465727374616e64696e67a36561626f7574647765656b66706f696e7473fa41200000697175657374696f6e730266776569676874fa3f800000676368696e657365f668656e636f64696e67606466696c65a2647061746878222f746d702f746d706f6c6172683668672f636f757273652f66697273742e79616d6c6673686132353678406566633531623637336463633931646539326533336636333765633034346537343761653739346561656536343163373463393538303031323837336436343366666f726d61740166666f726d6572806e66726f6d5f706c6174666f726d7381a5646e616d6566e8b5b5e585ad64726f6c65006873656374696f6e7380647465616d6068757365726e616d656d75343033396332663133373033626964656669727374696c616e6775616765738167707974686f6e33696c6174655f64617973006c6c6f6e655f636f6e74657374f4646e616d65a262656e656669727374627a68606670656f706c6580657069636b7381826d70617065722f302c74696d6573848263616e6e8166747269706c658263626f628166646f75626c6582636375698166747269706c65826d753430333963326631333730338166646f75626c65687072616374696365b566636c6f7365730067636f6e74657374f669646561646c696e6573806b6465736372697074696f6ea262656e60627a686065647261777380646578616df668666565646261636b016466696c65a264706174686066736861323536606667726f757073f468686f6d65776f726bab6b61646a7573746d656e74738068656e636f64696e67606a657874656e73696f6e738065666c616773806968616e6465645f696e806568696e747302696c616e677561676573806870726f626c656d738066736368656d65a76c626573745f617474656d7074f468646561646c696e65f66765646974696f6e016c6d61785f617474656d707473f66870726f626c656d738066727562726963806773636f72696e67036a73686f775f746573747301647a6f6e656355544362696469407072616374696365686d61785f73697a651a01400000656f70656e73f66c7265706c616365645f666f7280687265706c61636573606873656374696f6e73806873747564656e747380647465787460657469746c65a262656e685072616374696365627a6866e7bb83e4b9a06d756e6465727374616e64696e67f666776569676874fa3f8000006872656a756467657380767375626d697373696f6e735f7065725f6d696e757465183c6f747275737465645f70726f7869657380647a6f6e6563555443
\.


--
-- Data for Name: drafts; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.drafts (activity, username, problem, language, source, version, writer, edit) FROM stdin;
\.


--
-- Data for Name: enrolments; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.enrolments (person, "position", role, sections, is_listed, team) FROM stdin;
1	1	2		1	
2	2	0		1	red
3	3	0		1	red
4	4	0		1	
6	5	0		1	
\.


--
-- Data for Name: exam_visits; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.exam_visits (id, activity, student, kind, address, session, author, made) FROM stdin;
\.


--
-- Data for Name: exceptions; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.exceptions (id, activity, student, kind, opens, due, note, author, made) FROM stdin;
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.files (sha256, part, bytes) FROM stdin;
1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2	0	\\x330a
06e9d52c1720fca412803e3b07c4b228ff113e303f4c7ab94665319d832bbfb7	0	\\x360a
eea8254c7500ba3de996aa8ad6af399183f04e17d4a8102fde539dbc93a90012	0	\\x3130300a
cae8934a441243980ca44aadcdf5e70da43aff4b901e7d53b6f17b479ec4986e	0	\\x353035300a
1bbde089363a33a50c84ef29ac1b2bf367eae9c5ffd7dd76ac554e801c56253c	0	\\x746f74616c203d20300a666f72206e756d62657220696e2072616e676528312c20696e7428696e707574282929202b2031293a0a20202020746f74616c202b3d206e756d6265720a7072696e7428746f74616c290a
5914333fb6ba71ae651167d1e7ba42b565191aa64ccb774b3d7a92af89f32696	0	\\xa36566696c6573858278492e2e2f74657374732f303665396435326331373230666361343132383033653362303763346232323866663131336533303366346337616239343636353331396438333262626662377840303665396435326331373230666361343132383033653362303763346232323866663131336533303366346337616239343636353331396438333262626662378278492e2e2f74657374732f313132316366636364353931336630613633666563343061366666643434656136346639646331333563363636333462613030316431306263663433303261327840313132316366636364353931336630613633666563343061366666643434656136346639646331333563363636333462613030316431306263663433303261328278492e2e2f74657374732f636165383933346134343132343339383063613434616164636466356537306461343361666634623930316537643533623666313762343739656334393836657840636165383933346134343132343339383063613434616164636466356537306461343361666634623930316537643533623666313762343739656334393836658278492e2e2f74657374732f65656138323534633735303062613364653939366161386164366166333939313833663034653137643461383130326664653533396462633933613930303132784065656138323534633735303062613364653939366161386164366166333939313833663034653137643461383130326664653533396462633933613930303132827470726f626c656d2f7265666572656e63652e707978403162626465303839333633613333613530633834656632396163316232626633363765616539633566666437646437366163353534653830316335363235336366666f726d6174026770726f626c656db76b6174746163686d656e74738066626f756e6473806a636f6d70617269736f6ea76d636f756e74735f737061636573f46e65786163745f696e746567657273f56c69676e6f7265735f63617365f4646b696e64007272656c61746976655f746f6c6572616e6365f66c74656c6c735f6c61796f7574f469746f6c6572616e6365fb3eb0c6f7a0b5ed8d6f6465636c617265735f67726f757073f466666f6c6465726870726f626c656d2f6c6772616465725f66696c6573806667726f75707382a566626f756e6473806a646570656e64735f6f6e80646e616d656673616d706c6566706f696e7473fa000000006773636f72696e6700a566626f756e6473806a646570656e64735f6f6e80646e616d65646d61696e66706f696e7473fa42c800006773636f72696e670162696465746f74616c6a696e7075745f66696c6560676c696272617279676c696272617279666c696d697473a573636f756e745f616464726573735f7370616365f4666d656d6f72791a10000000666f75747075741a04000000727363616c65735f62795f6c616e6775616765f56774696d655f75731a004c4b406c6d616e795f616e7377657273f46b6f75747075745f66696c6560677061636b616765f66870726f6772616d738182007470726f626c656d2f7265666572656e63652e70796870726f746f636f6ca669617267756d656e7473806a636f6e76656e74696f6e006a66756c6c5f73636f7265fa3f8000006670617373657301657363616c65006d74696d655f6c696d69745f75731a00989680697261775f6279746573f46a72656164795f6d616465f56a73746174656d656e7473806d746573745f656e636f64696e676065746573747382ac66616e7377657278492e2e2f74657374732f3036653964353263313732306663613431323830336533623037633462323238666631313365333033663463376162393436363533313964383332626266623771636865636b65725f617267756d656e7473f66a636f6d70617269736f6ef66567726f75700065696e70757478492e2e2f74657374732f313132316366636364353931336630613633666563343061366666643434656136346639646331333563363636333462613030316431306263663433303261326c6d656d6f72795f6c696d6974f6646e616d656873616d706c652f3166706f696e7473f666726563697065f66673616d706c65f46d74696d655f6c696d69745f7573f67376616c696461746f725f617267756d656e747380ac66616e7377657278492e2e2f74657374732f6361653839333461343431323433393830636134346161646364663565373064613433616666346239303165376435336236663137623437396563343938366571636865636b65725f617267756d656e7473f66a636f6d70617269736f6ef66567726f75700165696e70757478492e2e2f74657374732f656561383235346337353030626133646539393661613861643661663339393138336630346531376434613831303266646535333964626339336139303031326c6d656d6f72795f6c696d6974f6646e616d65613166706f696e7473f666726563697065f66673616d706c65f46d74696d655f6c696d69745f7573f67376616c696461746f725f617267756d656e747380657469746c65a262656e65746f74616c627a6860697772617070696e677380
e715e159ef6d6816629c1acce55f771c41de97b0bd9d257b073d8882879ec738	0	\\xa36566696c65738066666f726d6174026770726f626c656db8186b6174746163686d656e74738066626f756e6473806a636f6d70617269736f6ea76d636f756e74735f737061636573f46e65786163745f696e746567657273f56c69676e6f7265735f63617365f4646b696e64007272656c61746976655f746f6c6572616e6365f66c74656c6c735f6c61796f7574f469746f6c6572616e6365fb3eb0c6f7a0b5ed8d6f6465636c617265735f67726f757073f466666f6c6465726870726f626c656d2f6c6772616465725f66696c6573806667726f75707381a566626f756e6473806a646570656e64735f6f6e80646e616d65646d61696e66706f696e7473fa42c800006773636f72696e67016269646663686f6f73656a696e7075745f66696c6560676c696272617279676c696272617279666c696d697473a573636f756e745f616464726573735f7370616365f4666d656d6f72791a10000000666f75747075741a04000000727363616c65735f62795f6c616e6775616765f56774696d655f75731a000f42406c6d616e795f616e7377657273f46b6f75747075745f66696c6560677061636b616765f66870726f6772616d73806870726f746f636f6ca669617267756d656e7473806a636f6e76656e74696f6e006a66756c6c5f73636f7265fa3f8000006670617373657301657363616c65006d74696d655f6c696d69745f75731a00989680697175657374696f6e73a46661726f756e6480666f726967696e006c70726f6772616d5f66696c6560697175657374696f6e7382a66763686f6963657383a262656e65627265616b627a6860a262656e68636f6e74696e7565627a6860a262656e6470617373627a6860626964656c65617665636b65798165627265616b646b696e640066706f696e7473fa424800006474657874a262656e781c5768696368206b6579776f7264206c65617665732061206c6f6f703f627a6860a56269646473697a65636b657982613163e4b880646b696e640266706f696e7473fa424800006474657874a262656e72606c656e282761272960206973205f5f5f2e627a6860697261775f6279746573f46a72656164795f6d616465f56a73746174656d656e7473806d746573745f656e636f64696e676065746573747380657469746c65a262656e6663686f6f7365627a6860697772617070696e677380
53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3	0	\\x320a
7de1555df0c2700329e815b93b32c571c3ea54dc967b89e81ab73b9972b72d1d	0	\\x340a
10159baf262b43a92d95db59dae1f72c645127301661e0a3ce4e38b295a97c58	0	\\x370a
9a92adbc0cee38ef658c71ce1b1bf8c65668f166bfb213644c895ccb1ad07a25	0	\\x31340a
5807fea5b4a740f2ccfe6a04d4451bff5416401133cf07c2fa3def4440668b9d	0	\\x235b0a6e203d20696e7428696e7075742829290a235d0a235b0a6e203d2032202a206e0a235d0a7072696e74286e290a
f9e733098e0abd9df58cd06bdd85f81f8d97e3e4cbef3f5a1a180553c8ca8286	0	\\xa36566696c6573858278492e2e2f74657374732f313031353962616632363262343361393264393564623539646165316637326336343531323733303136363165306133636534653338623239356139376335387840313031353962616632363262343361393264393564623539646165316637326336343531323733303136363165306133636534653338623239356139376335388278492e2e2f74657374732f353363323334653565383437326236616335316331616531636162336665303666616430353362656238656266643839373762303130363535626664643363337840353363323334653565383437326236616335316331616531636162336665303666616430353362656238656266643839373762303130363535626664643363338278492e2e2f74657374732f376465313535356466306332373030333239653831356239336233326335373163336561353464633936376238396538316162373362393937326237326431647840376465313535356466306332373030333239653831356239336233326335373163336561353464633936376238396538316162373362393937326237326431648278492e2e2f74657374732f39613932616462633063656533386566363538633731636531623162663863363536363866313636626662323133363434633839356363623161643037613235784039613932616462633063656533386566363538633731636531623162663863363536363866313636626662323133363434633839356363623161643037613235827470726f626c656d2f7265666572656e63652e707978403538303766656135623461373430663263636665366130346434343531626666353431363430313133336366303763326661336465663434343036363862396466666f726d6174026770726f626c656db8186b6174746163686d656e74738066626f756e6473806a636f6d70617269736f6ea76d636f756e74735f737061636573f46e65786163745f696e746567657273f56c69676e6f7265735f63617365f4646b696e64007272656c61746976655f746f6c6572616e6365f66c74656c6c735f6c61796f7574f469746f6c6572616e6365fb3eb0c6f7a0b5ed8d6f6465636c617265735f67726f757073f466666f6c6465726870726f626c656d2f6c6772616465725f66696c6573806667726f75707382a566626f756e6473806a646570656e64735f6f6e80646e616d656673616d706c6566706f696e7473fa000000006773636f72696e6700a566626f756e6473806a646570656e64735f6f6e80646e616d65646d61696e66706f696e7473fa42c800006773636f72696e67016269646466696c6c6a696e7075745f66696c6560676c696272617279676c696272617279666c696d697473a573636f756e745f616464726573735f7370616365f4666d656d6f72791a10000000666f75747075741a04000000727363616c65735f62795f6c616e6775616765f56774696d655f75731a004c4b406c6d616e795f616e7377657273f46b6f75747075745f66696c6560677061636b616765f66870726f6772616d738182007470726f626c656d2f7265666572656e63652e70796870726f746f636f6ca669617267756d656e7473806a636f6e76656e74696f6e006a66756c6c5f73636f7265fa3f8000006670617373657301657363616c65006d74696d655f6c696d69745f75731a00989680697175657374696f6e73a46661726f756e648360610a6a0a7072696e74286e290a666f726967696e016c70726f6772616d5f66696c656c7265666572656e63652e7079697175657374696f6e7382a56269646131636b657981706e203d20696e7428696e707574282929646b696e640466706f696e7473fa424800006474657874a262656e60627a6860a56269646132636b657981696e203d2032202a206e646b696e640466706f696e7473fa424800006474657874a262656e60627a6860697261775f6279746573f46a72656164795f6d616465f56a73746174656d656e7473806d746573745f656e636f64696e676065746573747382ac66616e7377657278492e2e2f74657374732f3764653135353564663063323730303332396538313562393362333263353731633365613534646339363762383965383161623733623939373262373264316471636865636b65725f617267756d656e7473f66a636f6d70617269736f6ef66567726f75700065696e70757478492e2e2f74657374732f353363323334653565383437326236616335316331616531636162336665303666616430353362656238656266643839373762303130363535626664643363336c6d656d6f72795f6c696d6974f6646e616d656873616d706c652f3166706f696e7473f666726563697065f66673616d706c65f46d74696d655f6c696d69745f7573f67376616c696461746f725f617267756d656e747380ac66616e7377657278492e2e2f74657374732f3961393261646263306365653338656636353863373163653162316266386336353636386631363662666232313336343463383935636362316164303761323571636865636b65725f617267756d656e7473f66a636f6d70617269736f6ef66567726f75700165696e70757478492e2e2f74657374732f313031353962616632363262343361393264393564623539646165316637326336343531323733303136363165306133636534653338623239356139376335386c6d656d6f72795f6c696d6974f6646e616d65613166706f696e7473f666726563697065f66673616d706c65f46d74696d655f6c696d69745f7573f67376616c696461746f725f617267756d656e747380657469746c65a262656e6466696c6c627a6860697772617070696e677380
c9c5d2ad1e1c17fd6e0f63b520cc6df5a5344c113d1f1706daf2313ac667bddc	0	\\xa36566696c65738066666f726d6174026770726f626c656db8186b6174746163686d656e74738066626f756e6473806a636f6d70617269736f6ea76d636f756e74735f737061636573f46e65786163745f696e746567657273f56c69676e6f7265735f63617365f4646b696e64007272656c61746976655f746f6c6572616e6365f66c74656c6c735f6c61796f7574f469746f6c6572616e6365fb3eb0c6f7a0b5ed8d6f6465636c617265735f67726f757073f466666f6c6465726770726f626c656d6c6772616465725f66696c6573806667726f75707381a566626f756e6473806a646570656e64735f6f6e80646e616d65646d61696e66706f696e7473fa42c800006773636f72696e67016269646d756e6465727374616e64696e676a696e7075745f66696c6560676c69627261727960666c696d697473a573636f756e745f616464726573735f7370616365f4666d656d6f72791a10000000666f75747075741a04000000727363616c65735f62795f6c616e6775616765f56774696d655f75731a000f42406c6d616e795f616e7377657273f46b6f75747075745f66696c6560677061636b616765f66870726f6772616d73806870726f746f636f6ca669617267756d656e7473806a636f6e76656e74696f6e006a66756c6c5f73636f7265fa3f8000006670617373657301657363616c65006d74696d655f6c696d69745f75731a00989680697175657374696f6e73a46661726f756e6480666f726967696e026c70726f6772616d5f66696c6560697175657374696f6e7380697261775f6279746573f46a72656164795f6d616465f56a73746174656d656e7473806d746573745f656e636f64696e676065746573747380657469746c65a262656e78205175657374696f6e732061626f757420796f7572206f776e2070726f6772616d627a68781ee585b3e4ba8ee4bda0e887aae5b7b1e7a88be5ba8fe79a84e997aee9a298697772617070696e677380
aa67a169b0bba217aa0aa88a65346920c84c42447c36ba5f7ea65f422c1fe5d8	0	\\x380a
f33a926d6e6c8984b87fdaf07e329df9c53b5c769be79ff52358f2cbd3e7a472	0	\\x7072696e742832202a20696e7428696e707574282929290a
ee9211d04d5b77041b6316872b7093cb5a672b046ade1b5451308d0e47cb9167	0	\\xa36566696c6573838278492e2e2f74657374732f376465313535356466306332373030333239653831356239336233326335373163336561353464633936376238396538316162373362393937326237326431647840376465313535356466306332373030333239653831356239336233326335373163336561353464633936376238396538316162373362393937326237326431648278492e2e2f74657374732f61613637613136396230626261323137616130616138386136353334363932306338346334323434376333366261356637656136356634323263316665356438784061613637613136396230626261323137616130616138386136353334363932306338346334323434376333366261356637656136356634323263316665356438827470726f626c656d2f7265666572656e63652e707978406633336139323664366536633839383462383766646166303765333239646639633533623563373639626537396666353233353866326362643365376134373266666f726d6174026770726f626c656db76b6174746163686d656e74738066626f756e6473806a636f6d70617269736f6ea76d636f756e74735f737061636573f46e65786163745f696e746567657273f56c69676e6f7265735f63617365f4646b696e64007272656c61746976655f746f6c6572616e6365f66c74656c6c735f6c61796f7574f469746f6c6572616e6365fb3eb0c6f7a0b5ed8d6f6465636c617265735f67726f757073f466666f6c6465726870726f626c656d2f6c6772616465725f66696c6573806667726f75707381a566626f756e6473806a646570656e64735f6f6e80646e616d656673616d706c6566706f696e7473fa42c800006773636f72696e670162696466646f75626c656a696e7075745f66696c6560676c696272617279676c696272617279666c696d697473a573636f756e745f616464726573735f7370616365f4666d656d6f72791a10000000666f75747075741a04000000727363616c65735f62795f6c616e6775616765f56774696d655f75731a004c4b406c6d616e795f616e7377657273f46b6f75747075745f66696c6560677061636b616765f66870726f6772616d738182007470726f626c656d2f7265666572656e63652e70796870726f746f636f6ca669617267756d656e7473806a636f6e76656e74696f6e006a66756c6c5f73636f7265fa3f8000006670617373657301657363616c65006d74696d655f6c696d69745f75731a00989680697261775f6279746573f46a72656164795f6d616465f56a73746174656d656e7473806d746573745f656e636f64696e676065746573747381ac66616e7377657278492e2e2f74657374732f6161363761313639623062626132313761613061613838613635333436393230633834633432343437633336626135663765613635663432326331666535643871636865636b65725f617267756d656e7473f66a636f6d70617269736f6ef66567726f75700065696e70757478492e2e2f74657374732f376465313535356466306332373030333239653831356239336233326335373163336561353464633936376238396538316162373362393937326237326431646c6d656d6f72795f6c696d6974f6646e616d656873616d706c652f3166706f696e7473f666726563697065f66673616d706c65f46d74696d655f6c696d69745f7573f67376616c696461746f725f617267756d656e747380657469746c65a262656e66646f75626c65627a6860697772617070696e677380
a1fb50e6c86fae1679ef3351296fd6713411a08cf8dd1790a4fd05fae8688164	0	\\x31320a
13a503989a2ca65568b516d698071a16b72ce14125c8fdb5a74ca18d61708999	0	\\x7072696e742833202a20696e7428696e707574282929290a
28ca036f3aa38ae2481b906921bb1abcbc455779dc97029b12e9edacad87c432	0	\\xa36566696c6573838278492e2e2f74657374732f376465313535356466306332373030333239653831356239336233326335373163336561353464633936376238396538316162373362393937326237326431647840376465313535356466306332373030333239653831356239336233326335373163336561353464633936376238396538316162373362393937326237326431648278492e2e2f74657374732f61316662353065366338366661653136373965663333353132393666643637313334313161303863663864643137393061346664303566616538363838313634784061316662353065366338366661653136373965663333353132393666643637313334313161303863663864643137393061346664303566616538363838313634827470726f626c656d2f7265666572656e63652e707978403133613530333938396132636136353536386235313664363938303731613136623732636531343132356338666462356137346361313864363137303839393966666f726d6174026770726f626c656db76b6174746163686d656e74738066626f756e6473806a636f6d70617269736f6ea76d636f756e74735f737061636573f46e65786163745f696e746567657273f56c69676e6f7265735f63617365f4646b696e64007272656c61746976655f746f6c6572616e6365f66c74656c6c735f6c61796f7574f469746f6c6572616e6365fb3eb0c6f7a0b5ed8d6f6465636c617265735f67726f757073f466666f6c6465726870726f626c656d2f6c6772616465725f66696c6573806667726f75707381a566626f756e6473806a646570656e64735f6f6e80646e616d656673616d706c6566706f696e7473fa42c800006773636f72696e670162696466747269706c656a696e7075745f66696c6560676c696272617279676c696272617279666c696d697473a573636f756e745f616464726573735f7370616365f4666d656d6f72791a10000000666f75747075741a04000000727363616c65735f62795f6c616e6775616765f56774696d655f75731a004c4b406c6d616e795f616e7377657273f46b6f75747075745f66696c6560677061636b616765f66870726f6772616d738182007470726f626c656d2f7265666572656e63652e70796870726f746f636f6ca669617267756d656e7473806a636f6e76656e74696f6e006a66756c6c5f73636f7265fa3f8000006670617373657301657363616c65006d74696d655f6c696d69745f75731a00989680697261775f6279746573f46a72656164795f6d616465f56a73746174656d656e7473806d746573745f656e636f64696e676065746573747381ac66616e7377657278492e2e2f74657374732f6131666235306536633836666165313637396566333335313239366664363731333431316130386366386464313739306134666430356661653836383831363471636865636b65725f617267756d656e7473f66a636f6d70617269736f6ef66567726f75700065696e70757478492e2e2f74657374732f376465313535356466306332373030333239653831356239336233326335373163336561353464633936376238396538316162373362393937326237326431646c6d656d6f72795f6c696d6974f6646e616d656873616d706c652f3166706f696e7473f666726563697065f66673616d706c65f46d74696d655f6c696d69745f7573f67376616c696461746f725f617267756d656e747380657469746c65a262656e66747269706c65627a6860697772617070696e677380
\.


--
-- Data for Name: hand_ins; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.hand_ins (id, activity, student, problem, language, arrived, timing, digest, is_misread, nonce, admission, owner, entry) FROM stdin;
1	week	ann	total	python3	1798921356	0	f518f310039c6c0c76d26bd79d3fdbec	0		1	2	0
2	pairs	ann	total	python3	1798921356	0	f518f310039c6c0c76d26bd79d3fdbec	0		1	5	0
3	week	bob	total	python3	1798921356	0	e093510f4d99758bb1757d37d3207062	0		1	3	0
4	paper	ann	choose	answers	1798921358	0	935a65e4468e5f6a909aabadd930f358	0		5	2	0
5	paper	ann	fill	answers	1798921358	0	5e608d95047c8ff9fb4e30df641fde52	0		5	2	0
6	paper	ann	understanding	answers	1798921358	0	2ce600e71f64d10c967438441565169e	0		5	2	0
7	week	u4039c2f13703	total	python3	1798921358	0	f518f310039c6c0c76d26bd79d3fdbec	0		1	6	0
\.


--
-- Data for Name: hand_marks; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.hand_marks (id, activity, student, problem, kind, criterion, points, note, author, made, program, out_of) FROM stdin;
\.


--
-- Data for Name: idle_workers; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.idle_workers (channel, worker, lane, languages, since) FROM stdin;
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.jobs (id, owner, priority, turn, queued, language, worker, lease, leased_until, finished, request, result, attempts, snapshot, stage) FROM stdin;
s:g:1:528781044022485979:0	ann	4	2	1798921356687	python3			1798922256690	0	\\xad68656e636f64696e676066657874656e74026566696c657381826b736f6c7574696f6e2e707978436e203d20696e7428696e7075742829290a73203d20300a7768696c65206e203e20303a0a2020202073202b3d206e0a202020206e202d3d20310a7072696e742873290a65666c6167738066666f726d61740165696e707574f6646b696e6403686c616e677561676567707974686f6e3366726573756c74790513b16b636f6d70696c655f6c6f67606e636f756e7465726578616d706c65f6656572726f72606866696e64696e67738066666f726d6174016667726f75707382a56a626c6f636b65645f627960696d61785f73636f7265fa00000000646e616d656673616d706c656573636f7265fa000000006776657264696374624143a56a626c6f636b65645f627960696d61785f73636f7265fa42c80000646e616d65646d61696e6573636f7265fa42c800006776657264696374624143686c616e677561676567707974686f6e33696d61785f73636f7265fa42c800006770726f626c656d65746f74616c6a70726f76656e616e6365ab6f636f6d70696c655f636f6d6d616e6486702f7573722f62696e2f707974686f6e33622d49622d53622d63786f696d706f7274207379730a7379732e74726163656261636b6c696d6974203d20300a666f72206e616d6520696e207379732e617267765b313a5d3a0a20202020636f6d70696c65286f70656e286e616d652c2027726227292e7265616428292c206e616d652c20276578656327290a762e2e2f70726f6772616d2f736f6c7574696f6e2e707968636f6d70696c65726d507974686f6e20332e31312e3273636f756e745f616464726573735f7370616365f46d6a756467655f76657273696f6e65312e322e306c6d656d6f72795f6c696d69741a110000006c6f75747075745f6c696d69741a040000006773616e64626f78666367726f75707173616e64626f785f6d656368616e69736d782b6e616d6573706163657320616e6420736563636f6d702c206c696d697473206279206367726f75702076316d736f757263655f7368613235367840663531386633313030333963366330633736643236626437396433666462656330613563343036623065336432396663356566366232316638343666643130326c74657374735f7368613235367840383831336366663838653433376639656535646334383339613938333834613832306139633336393233393832636537396135626631303862356362376563306d74696d655f6c696d69745f75731a004c4b406772656164696e67a5716b656570735f6c65747465725f63617365f4686f776e5f6d61696e0067736f7572636573816b736f6c7574696f6e2e70796573746172746b736f6c7574696f6e2e70796b73746172745f636c6173736066726570616972f66573636f7265fa42c8000065746573747382ae666370755f7573192f0a66637265646974fa3f8000006a646966666572656e6365f666646967657374782032373864316537663866323930373162326137363336646132353262643636336567726f75706673616d706c656f69735f7465616d5f6d657373616765f4666d656d6f72791a00878000676d657373616765a262656e60627a6860646e616d656873616d706c652f316472756e73016573636f7265f6667374646572726067766572646963746241436777616c6c5f7573192fa5ae666370755f7573192f8466637265646974fa3f8000006a646966666572656e6365f666646967657374782039303363656636326265393835656339376533376130613331323633356339386567726f7570646d61696e6f69735f7465616d5f6d657373616765f4666d656d6f72791a0084f000676d657373616765a262656e60627a6860646e616d6561316472756e73016573636f7265f6667374646572726067766572646963746241436777616c6c5f7573193062657472616365f66a756e66696e6973686564f4677665726469637462414368736e617073686f7478403539313433333366623662613731616536353131363764316537626134326235363531393161613634636362373734623364376139326166383966333236393665737461676500657374657073006374616760	\N	0	5914333fb6ba71ae651167d1e7ba42b565191aa64ccb774b3d7a92af89f32696	0
s:g:2:528781044022485979:0	ann	4	3	1798921356764	python3			1798922256764	0	\\xad68656e636f64696e676066657874656e74026566696c657381826b736f6c7574696f6e2e707978436e203d20696e7428696e7075742829290a73203d20300a7768696c65206e203e20303a0a2020202073202b3d206e0a202020206e202d3d20310a7072696e742873290a65666c6167738066666f726d61740165696e707574f6646b696e6403686c616e677561676567707974686f6e3366726573756c74790513b16b636f6d70696c655f6c6f67606e636f756e7465726578616d706c65f6656572726f72606866696e64696e67738066666f726d6174016667726f75707382a56a626c6f636b65645f627960696d61785f73636f7265fa00000000646e616d656673616d706c656573636f7265fa000000006776657264696374624143a56a626c6f636b65645f627960696d61785f73636f7265fa42c80000646e616d65646d61696e6573636f7265fa42c800006776657264696374624143686c616e677561676567707974686f6e33696d61785f73636f7265fa42c800006770726f626c656d65746f74616c6a70726f76656e616e6365ab6f636f6d70696c655f636f6d6d616e6486702f7573722f62696e2f707974686f6e33622d49622d53622d63786f696d706f7274207379730a7379732e74726163656261636b6c696d6974203d20300a666f72206e616d6520696e207379732e617267765b313a5d3a0a20202020636f6d70696c65286f70656e286e616d652c2027726227292e7265616428292c206e616d652c20276578656327290a762e2e2f70726f6772616d2f736f6c7574696f6e2e707968636f6d70696c65726d507974686f6e20332e31312e3273636f756e745f616464726573735f7370616365f46d6a756467655f76657273696f6e65312e322e306c6d656d6f72795f6c696d69741a110000006c6f75747075745f6c696d69741a040000006773616e64626f78666367726f75707173616e64626f785f6d656368616e69736d782b6e616d6573706163657320616e6420736563636f6d702c206c696d697473206279206367726f75702076316d736f757263655f7368613235367840663531386633313030333963366330633736643236626437396433666462656330613563343036623065336432396663356566366232316638343666643130326c74657374735f7368613235367840383831336366663838653433376639656535646334383339613938333834613832306139633336393233393832636537396135626631303862356362376563306d74696d655f6c696d69745f75731a004c4b406772656164696e67a5716b656570735f6c65747465725f63617365f4686f776e5f6d61696e0067736f7572636573816b736f6c7574696f6e2e70796573746172746b736f6c7574696f6e2e70796b73746172745f636c6173736066726570616972f66573636f7265fa42c8000065746573747382ae666370755f7573192e6566637265646974fa3f8000006a646966666572656e6365f666646967657374782032373864316537663866323930373162326137363336646132353262643636336567726f75706673616d706c656f69735f7465616d5f6d657373616765f4666d656d6f72791a00878000676d657373616765a262656e60627a6860646e616d656873616d706c652f316472756e73016573636f7265f6667374646572726067766572646963746241436777616c6c5f7573193301ae666370755f7573192df566637265646974fa3f8000006a646966666572656e6365f666646967657374782039303363656636326265393835656339376533376130613331323633356339386567726f7570646d61696e6f69735f7465616d5f6d657373616765f4666d656d6f72791a00878000676d657373616765a262656e60627a6860646e616d6561316472756e73016573636f7265f6667374646572726067766572646963746241436777616c6c5f7573193797657472616365f66a756e66696e6973686564f4677665726469637462414368736e617073686f7478403539313433333366623662613731616536353131363764316537626134326235363531393161613634636362373734623364376139326166383966333236393665737461676500657374657073006374616760	\N	0	5914333fb6ba71ae651167d1e7ba42b565191aa64ccb774b3d7a92af89f32696	0
s:g:7:528781044022485979:0	u4039c2f13703	4	4	1798921358657	python3			1798922258657	0	\\xad68656e636f64696e676066657874656e74026566696c657381826b736f6c7574696f6e2e707978436e203d20696e7428696e7075742829290a73203d20300a7768696c65206e203e20303a0a2020202073202b3d206e0a202020206e202d3d20310a7072696e742873290a65666c6167738066666f726d61740165696e707574f6646b696e6403686c616e677561676567707974686f6e3366726573756c74790513b16b636f6d70696c655f6c6f67606e636f756e7465726578616d706c65f6656572726f72606866696e64696e67738066666f726d6174016667726f75707382a56a626c6f636b65645f627960696d61785f73636f7265fa00000000646e616d656673616d706c656573636f7265fa000000006776657264696374624143a56a626c6f636b65645f627960696d61785f73636f7265fa42c80000646e616d65646d61696e6573636f7265fa42c800006776657264696374624143686c616e677561676567707974686f6e33696d61785f73636f7265fa42c800006770726f626c656d65746f74616c6a70726f76656e616e6365ab6f636f6d70696c655f636f6d6d616e6486702f7573722f62696e2f707974686f6e33622d49622d53622d63786f696d706f7274207379730a7379732e74726163656261636b6c696d6974203d20300a666f72206e616d6520696e207379732e617267765b313a5d3a0a20202020636f6d70696c65286f70656e286e616d652c2027726227292e7265616428292c206e616d652c20276578656327290a762e2e2f70726f6772616d2f736f6c7574696f6e2e707968636f6d70696c65726d507974686f6e20332e31312e3273636f756e745f616464726573735f7370616365f46d6a756467655f76657273696f6e65312e322e306c6d656d6f72795f6c696d69741a110000006c6f75747075745f6c696d69741a040000006773616e64626f78666367726f75707173616e64626f785f6d656368616e69736d782b6e616d6573706163657320616e6420736563636f6d702c206c696d697473206279206367726f75702076316d736f757263655f7368613235367840663531386633313030333963366330633736643236626437396433666462656330613563343036623065336432396663356566366232316638343666643130326c74657374735f7368613235367840383831336366663838653433376639656535646334383339613938333834613832306139633336393233393832636537396135626631303862356362376563306d74696d655f6c696d69745f75731a004c4b406772656164696e67a5716b656570735f6c65747465725f63617365f4686f776e5f6d61696e0067736f7572636573816b736f6c7574696f6e2e70796573746172746b736f6c7574696f6e2e70796b73746172745f636c6173736066726570616972f66573636f7265fa42c8000065746573747382ae666370755f7573192e6d66637265646974fa3f8000006a646966666572656e6365f666646967657374782032373864316537663866323930373162326137363336646132353262643636336567726f75706673616d706c656f69735f7465616d5f6d657373616765f4666d656d6f72791a00878000676d657373616765a262656e60627a6860646e616d656873616d706c652f316472756e73016573636f7265f6667374646572726067766572646963746241436777616c6c5f7573192ef3ae666370755f75731932b066637265646974fa3f8000006a646966666572656e6365f666646967657374782039303363656636326265393835656339376533376130613331323633356339386567726f7570646d61696e6f69735f7465616d5f6d657373616765f4666d656d6f72791a0084f000676d657373616765a262656e60627a6860646e616d6561316472756e73016573636f7265f6667374646572726067766572646963746241436777616c6c5f7573194202657472616365f66a756e66696e6973686564f4677665726469637462414368736e617073686f7478403539313433333366623662613731616536353131363764316537626134326235363531393161613634636362373734623364376139326166383966333236393665737461676500657374657073006374616760	\N	0	5914333fb6ba71ae651167d1e7ba42b565191aa64ccb774b3d7a92af89f32696	0
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.journal (activity, "position", event) FROM stdin;
\.


--
-- Data for Name: judge_schema; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.judge_schema (version) FROM stdin;
1
3
4
\.


--
-- Data for Name: judgements; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.judgements (hand_in, revision, verdict, share, is_doubtful, parts, owner) FROM stdin;
1	528781044022485979	AC	1	0	0 100	2
2	528781044022485979	AC	1	0	0 100	5
3	528781044022485979	WA	0	0	0 0	3
4	195688822857955185	WA	0.5	0	50	2
5	560154337244340725	WA	0.5	0	50	2
6	715706036012837762	WA	0	0	0	2
7	528781044022485979	AC	1	0	0 100	6
\.


--
-- Data for Name: last_seen; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.last_seen (username, seen) FROM stdin;
ann	1798921356
bob	1798921356
teacher	1798921358
u4039c2f13703	1798921358
\.


--
-- Data for Name: last_trials; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.last_trials (username, activity, problem) FROM stdin;
\.


--
-- Data for Name: listings; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.listings (username, course, is_first) FROM stdin;
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.outbox (column_url, subject, points, out_of, submitted, state, failure) FROM stdin;
http://127.0.0.1:36601/columns/1	s	100	100	1798921358	0	
\.


--
-- Data for Name: owners; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.owners (id, person) FROM stdin;
1	1
2	2
3	3
4	4
5	2
5	3
6	6
\.


--
-- Data for Name: people; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.people (id, username, name) FROM stdin;
1	teacher	Example Teacher
2	ann	Ann Example
3	bob	李四
4	cui	王五
6	u4039c2f13703	赵六
\.


--
-- Data for Name: platform_accounts; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.platform_accounts (platform, subject, username, is_proved) FROM stdin;
\.


--
-- Data for Name: platform_classes; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.platform_classes (id, platform, deployment, context, title, members_url, columns_url) FROM stdin;
17cd48f3c5c65250	e646e8894bce8569	1	7	Example class		
\.


--
-- Data for Name: platform_columns; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.platform_columns (url, class, activity) FROM stdin;
http://127.0.0.1:36601/columns/1	17cd48f3c5c65250	week
\.


--
-- Data for Name: platform_members; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.platform_members (class, subject, name, id_number, login, role, username, has_left, was_parted) FROM stdin;
17cd48f3c5c65250	t	Example Teacher			1	teacher	0	0
17cd48f3c5c65250	s	赵六			0	u4039c2f13703	0	0
\.


--
-- Data for Name: platforms; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.platforms (id, issuer, client_id, name, login_url, token_url, keys_url, token_audience, private_key) FROM stdin;
\.


--
-- Data for Name: programs; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.programs (hand_in, files, full_size) FROM stdin;
1	\\x789c5b9c919a979c9f9299979e909a9699935adcd8945d9c9f535a92999fa7575059e19ca760ab909957a2919957505aa2a1a9c9550c1430e02acf002a56c853b05330b0e252008262056d5b853c30334f41d756c190aba008a4af58932b2d2dbf2837b1841100ef2c218e	108
2	\\x789c5b9c919a979c9f9299979e909a9699935adcd8945d9c9f535a92999fa7575059e19ca760ab909957a2919957505aa2a1a9c9550c1430e02acf002a56c853b05330b0e252008262056d5b853c30334f41d756c190aba008a4af58932b2d2dbf2837b1841100ef2c218e	108
3	\\x789c5b9c919a979c9f9299979e909a9699935adcd8945d9c9f535a92999fa7575059e19ca760ab909957a2919957505aa2a1a9c9550c1430e02acf002a56c853b05330b4e252008262056d5b853c30334f41d756c190aba008a4af58932b2d2dbf2837b1841100ef56218f	108
4	\\x789c958e410e82301045e3963b9898593784b0ec550c89b50c32a14c09ad0a18177a16efe5552cd884852b777ffe9f797f5ea85c83e5f0dedf40d796343a9041238384638faa0101531d06b88b686bcb9ef88cbf49a79c5bdd4200954119549779b9c131b02335840d718873019d25f6a1374b33011e070f320257d8dcb1d01c4d0becafe3a246d6b6243e1db02283eef1348add157b978eaa35c3367e2977f1bfe45b14e61c92aab27dabfce60314e15e63	302
5	\\x789c958c410ac230104571eb29c2df1a4adb65c093886030131b9a4ea413b1b674a167f1a046f002aefe5bbcf7df64a52737dd0e0b828341038d3e70c156e39a026781a9ab5a23d39461161017ad5873f7dd75d5bfb2fdbb3c76c4e7e4025f4ee4432479bea265b9d328d5c30e91cba75160b5db2bc6d6fb340e366f3e59413774	180
6	\\x789cbd524d6b144110c51cfd15459f125c97dde07a1858bde61f84900d6ebb53936933533d4cf7b88e2110831f842ca82828413191887b58d493c8928f1f939dddf5a43fc1ea59945c3d681f9ad755f55e75bfea23946603fd7ceee7eaa6e8681f8527089aa0c8ce2b4a323bbfb0d022c3915a8bbaa18a10086e40cd6b11f03270a50934c304579b506f51923ab2619aa89492b702a6b1aed55646d524e7b0f2f95c77c0f560dc28ab373017deaa688835c68ab868b122222485d4c9cb43a259dc08af51abd62ac2e23d266f0a249658d1590a49aad7531983329066049ac086086517b88d91ee566149772196948355311af0356f9122846b8e7293af713f64b9c9cbfee8dbdef7b7ef27fb0fa7a72f8a471fa667cfa687bdd1c9014726fdbd62f8f47c7b6732183091e3e3dd8f2e3b7c5c3c39180f0e7f1cbf135b5b95ff6eeae20553af5f34b55effa7ae2e87d2babc4bdc955186a003689b36dcc98c0519584c7fbb1cca994ca0d3b2dc6047935f8ee36fdd770d8a37fd3f4360301af6d8fed9348a4fbdf1abaf4c28b68fc7af3f1747fbc597e7b3c9ac85fc7aed2b5a6fa3b3d23cd88924992ea6a69acb3852fc3d3de0ed72c0f78ca5bdf40bef113ab2	811
7	\\x789c5b9c919a979c9f9299979e909a9699935adcd8945d9c9f535a92999fa7575059e19ca760ab909957a2919957505aa2a1a9c9550c1430e02acf002a56c853b05330b0e252008262056d5b853c30334f41d756c190aba008a4af58932b2d2dbf2837b1841100ef2c218e	108
\.


--
-- Data for Name: releases; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.releases (id, activity, is_released, author, made) FROM stdin;
1	paper	1	teacher	1798921358
\.


--
-- Data for Name: remarks; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.remarks (id, activity, student, problem, kind, hand_in, line, subject, note, author, made) FROM stdin;
1	week	bob	total	4	3	0	0	Why is it one short?	bob	1798921358
2	week	bob	total	5	3	0	1	Look at the last turn.	teacher	1798921358
\.


--
-- Data for Name: results; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.results (job, record, full_size) FROM stdin;
g:1:528781044022485979:0	\\x789c8d94cd8edb3610c7bd404fbee5d83de9b6bbe8ae2c89d6d70245d3f614a487003d0685cc8fa1445b24159272ec9c3641d0bc47803d052890b7c8e3e4b0f021a7d2b29235022c5a0182c0d1ccf0c7f9cff0e38a6ad98916aa56d70b4575af1c18d860d9b5b00330469b45c3856242d5f686736d247627bc36baefec9bdb2569355d01abc8762124de54966a035f26fe610a4be076c804f7e67a0d8609eac8afbf3f14fddba7319a492c14dc1b8f629b16abbac735d4ddd6355aa1efe2ebce68d28204a71d6e977eb5068515850ffaeb89fd5762c5feee66bd353322d46c4c45ae9e90ab3fc915dd68213b6d5c60b776eadfd0194c8160ba6a85142ef83988a6be22c19e35106aef166253af9fc7d77f5d4f03ff8c7b9deb0ed4f9deed323833e4ec223480d9f9c56530da6003f4ec62ba0ec39947ad0d9633abdbde09adc26edb8c698c7c361006288ce330b1835c1566cc80b595ed3cdc9d5cf6ac86ca57cafa60f06e61d44a90da6cab81faf49157a1d5bdeb7a375a7ed8eb627d2d88de703a68fb625c5612688395b072f3d39e75d8c406fe676081eeb92e8321890dc83638c406eb585add1b0a956d7092669bc73c8d0b8ee2284225cd6844f38c25196179c91067046884533a8f3212016249c9690a3c2349cc8b79c6591c25ad03ebecb774451123ca7951c01ce5bc0448199d17a8c465818a392e92089714656582ca22a1909738253c8e0a925292fbdda413120e87af7a7b3af9e3e9e37aaf886ff2db172b80ce562d383f0915c516ee1afd5255fb5ef4551ace655faf8ee4f168d8b863cb6ab054b4c5d62eb8810e0bb33b6a64188ef3e61f4ebbde03fc389b726a8009f7e5979bc964c904e77e0a7db7ee3813b5f7dd04495eb018725ef0a48cf2982438cf50c67c3d12c2b20cc150fa71deb4b095032cbd7ad6fa21b9e3870e389dbcbb99d4a3f13d01b520af9ac5306bcd21721633d32b7b7280dd71eb98bf0416479357bfc46d3b40dfdef3bffd4ffe3242d48b9a10288b14689903ca7184519c6428a56571e01f26fe61fab79f1fa0c7ff1f3b22308cf16ed92b7fb109db00bb3b72fc174fa9e6a4	1299
g:2:528781044022485979:0	\\x789c9d94cd8ed43810c77b244e73e3b873ca6d66b433e924ee7c21ad16764f080e487b5cadd2fe2827ee8eed603b4d37a781c3ee237047e2b412126fb10f34db074e38e9002d2404225214b95255feb9fe557eb7a65a76a285aad5f55251dd2b0706b658762dec018cd166d970a19850b5bde15c1b89dd09af8dee3bfbf2cd8ab49aae815564b714126f2b4bb581f733ff308525703b6682cfe67a038609eac883dfbf16fddb7f5334935828f86c3c8a6d5aacea1ed750773bd76885be88af3ba3490b129c76b85df9d506145614fed51f4fecbf122bf67737efad9913a1e6532a72fd905cff41aee9560bd969e302bbb3a7fe0d9dc11408a6eb5648e1825f82e8d45724185803a106b7109b7af3677cefaf7ba7817fa6bd2e7407ea6270bb0ace0d39bf0c0d60767179154c36d8023dbf3cdd84e1dca3d606cbb9d56def845661b76ba634463e19090314c67198d851ae0a3366c0daca761eee56ae7a5643e52b657d3078b7306a25486d76d5487d76d7abd0eade75bd9b2c77065dacaf05d15b4e476d9f4ecb4a026db012566e7f1e58c74d6ce07f0616e8c075158c496c4076c12136d8c4d2eade50a86c839334dbdee7695c701447112a6946239a672cc908cb4b86382340239cd245949108104b4a4e53e01949625e2c32cee228691d58673fa52b8a1851ce8b021628e72540cae8a240252e0b542c709144b8a4282b1354160985bcc429e17154909492dcef269d9070387cd5dbb3d9e347f7eb4111dfe46f9eae013a5bb5e0fc2454145bb86df433550dbde8ab349ecbbe581fc9e3d1b071c796f568a9688bad5d72031d16667fd4c8301ee7e55b4ebbde03fc1402a7069870ef7fbd99cd564c70eea7d077eb9e33517bdf6d90e4058b21e7054fca288f4982f30c65ccd723212ccb108ca59fe64d0b5b39c0d2ab67ad1f925b7ee880b3d93f37b37a32be26a096e479b31c67ad3944ce63667a654f0eb07b6e1df397c0f268f2ea67b86d076874f289fffaff6ff29711a25ed4844059a440cb1c508e238ce22443292d8b03ff38f13f408fbf1f3b7f05e318ef57bdf2179bb00db0db23c70f89f4e69c	1299
g:3:528781044022485979:0	\\x789ca5953b8f1c4510c7ef24a2cb083909a93982bb1377bbf3d8799d04326408022402028466fb513dd3bbd3dde3ee9ef32c917d429038242240c2c81196253264f903f041b02033c1e902227a66d7c70236b2c4685f5353d5f5ef5f55f5feb8a45ab6a281b2d1d55c51dd2907067a2cdb06ae008cd1665e73a1985095bdcdb93612bb5d5e19ddb5f6e2fe82349a2e819564351712f7a5a5dac01f3bfe620a4be0765c09fe3257e76098a08e7cf2ee8ba2dffb7913cd2416eaf9b1758355d5e10aaa76e56aade27fc457add1a401094e3bdc2cfcdd3928ac28fca09fedd87f4bacd897edb4b3664a849a6e9622a7ef93d38fc929edb590ad360ed995ddf3ef89339802c174d908291c7a1b057b9e081ab422a106b70936d5f9a7e1d967677bc85f9b5c47ba057534b89da043430e8f2706303b3a3e411b1bf4400f8ff7ce2793a9975a192ca756379d135a4dda55bd59c6c88f4685289e84e124b263b94acc98016b4bdb7a719772d1b10a4a4fcafa60f06e93a09120b55995a3eafd573dc94677aeeddcc6f2cac0d67a1644f79c8eb5bdb9b92d25d01a2b6165ffd6a0754c62917f882cd041d7091a17b188acd03a169d87d2eace50286d8da324ed6f4050c44918f0192b8a2cc90909b32463b17f454116a4111424a38c87b33467198d28a35910b0b4887216454910350eacb3d7cbe5791853cef31c6671c60b8084d1591e17b8c8e37c86f328c0058d7d785ce41185acc009e161909384920c68209d90b0de7cd9d9fd9d0f3fb8510d15f14d7effe612a0b56503ce4f4249b185cb5adf52e5d08b9ed2b82f7b67b9551e2f0d1bb76d598e969236d8da3937d06261aeb61a19c6ed5c3ce4b4edbc80d7c20b4e0d30e1c6a70b2638f753e8bbf51ec7d475b8f99e13f09d06f30517c60e7553b00bc3a7bd83931afa16a803f69f6e2967a2f2797b1465390b21e3398f8a200b4984b3344e99671b1196a6318c65dcccae16b67480a5ef046bfdc05df27537edef7c757ba7da18ef1150fdeb4322149ea16772d0417a70822aedd04172403eaffb377e7df00085e8b7efee3e7dfccd93475ffff2d323eff2f4f1dd270fbf1d7e2707e3dcd7ebccd390994ed9dd35b82b6e1df307d27ceb14a86ee1a6190046fbd72ca747ff83254b8259f15238bd67125c132d8298024f2302459e002d3288331ce0388cd238a145be263a9e672fe6f9c5ef7fe7f9e6bf790e49af917aa923d5c3e7501d1db7c00ebe235bfcf250d377603cf0ae169df27f01c2d6c02eb71cff041e7c5a39	1597
q:ann:1:2	\\x789cbd924f4b024118c6cbe37e8af7a844a2901d020bea50df20ba94b3bbb3ede4eeccb6339bdac9a43f8442454121452a4506529d22c4eac3e4aa9dba776a76a5ce9e7a0fc3cbf3ccf31c7ebc0dc360ae8dc438d9f4301784515ebad735a6e3fc028534102aa2843a9e88c6620a974242c999c4c240611612330ac8e13091061aae1426d390541c37c8f1984282a63543064cc104b2e24e41257a0687956a4ad1b2b8b083527a96503d625a98124cb542c470982ce0df63727481f3a2a1629a5f5c619e0b8ecbd65d6403e1e07a1418056162080b41c516cbc56189e5c046b40082d89883cee463118a612a88cca9db667ebe7fd6ecbe943faf1afdeaeee0edd4dfbb1dbc1f0fea95ee6b4d2afd66d96f1f7d144bfd564ba6a4de3bbc0bdcf6be7f50ebb5ea5f9deb7fc3343dc4a42693a37162a3725a369108fcc0d8429687811990e119d8f0b8006408ecfe7233d1b0465e4bf89d638d513d041cf25c1d9167d0ee5f36ffb0caa5dbae48a043befe43a577fe2c037eb1d3bb78f46faafed38964fd039eb61e0d	679
q:bob:3:2	\\x789cbd904d4b024118c7cbe37e8ae7a844929105810575a86f105dca5977b69d5c67b69dd9d44e26bd100a15098514a9141948758a10ab0fd3ae6ba7ee9d9a5dbf80a79ec3f0bcccff77f8b5749dd93924c6c98e83b9208cf2f2a396611a2e2c534801a1224aa8e588682ca670b99852f2063131505880c4bc02b2384ca480862d85c9142414cb0e723ca69080b4a9cb8021984066dc2aaa444be310a9ce29992c2eeeabd3492d4ba816314c4c09a6996244b79824f0df31599ac005d152312dd075e6d860d96ccb4639201c6c8702a3200c0c2111546cb27c1cd60c24827b70d845a68381e990e669d876b800a40b6c834928861930d010233584df75a20b0304c9e14575cf286cf8b5b6fb56f9be69f9f583c1c78577783ff83c1b34abee7b436efc76c5eb9e7e95ca01dcbb6efb9d8e64cab36cdc6eaddf69f64f1ee4e83d55fb97af32e0957afdab67efaeeebd9cfff46eff4df5ec50351ad1f4caa8a657591e72881643631c34269fd06c3288840a97465418b84b06ee86cadcee9177dc9006a5a63fef5c1db4	678
q:u4039c2f13703:7:2	\\x789cbd904d4b024118c7cbe37e8ae7a84462a005810575a86f105dca5977b69d5c67b69dd9d44e26bd100a15058514a9141948758a10ab0fd3ee6aa7ee9d9a5dfb009e7a0ec3f332ffdfe1d7d27566e79118275b0ee68230ca2b0f5a9669b8b848210d848a28a19623a2b198c2e522a1140c6262a0300789590564719848030d5b0a936998522c3bc8f1984202d2ba2e038660029971aba4122d8343a49a54b2395cda45335a8e502d629898124cb3a5886e3109e03f63b234818ba2a5625a64abccb1c1b2d9868df24038d80e05464118184220a8d8648538ac184804f7e0b08d4c0703d321c333b0e970014817d80693500c4930d010232d84df39ce32aa8120793cafee18c5b5fe79db7dad7e5db7faf5bdc1fb99b77f37f83819346bee5b436efaedaad73dfe2c5702ba77d5ee773a122acfb271bb35bfd3f48feee5e83dd6fc8b1719f0ca3dfff2c9bbad7bcfa7dfbd9b7f533dfda77a7a34d54ba3aa5e6605c8235a0a8d71d0987c42b5a920122a5c185161e02e15b81b2a73bb07de61431a949a7e0151241de3	678
e:bob:g:3:528781044022485979:0	\\x789cbd95cf4fd44014c7f9a1c6f47f3019f70411082b594c8c90183df90f7864a79dd776a09dd69929bb7862d1c4a8684c24519090f0432006e4661624f8c7b8bf3c71410e9e7c2d0b018cba0bd11e9ad7cef47dbef37defa5cbc20a22a141429efaa107cb36b574443d3363b8900fc1d2c0cc7ec3e5c20629817d072ec2489b7d061f8e98033e08bd6c5bb8c2f58f16bc8619b7712b080b16eab9166d13ec404276d8e652e9218f0b6885f8ae0a347384f9e3b6fe80ab210dd41ff24129eac09e530f164c10f92bf13692be490e9391547faa8b388126a94cca7ce8e6af56d7d6489ad4e62777b767ca5b53a5e2166ed9dd9e2c7f9c8be34c0a9485f47d671424e39636efdfe6a3d4e38c62ba3dd7e68271e1a8c20ab302065ecee51e10410691ca6c8cb3cce14a276a6e68972b62057e48255781401da0484e06c221391704e15a119d0b88e20c17a804020f62d3516777a9b854dbd9acbe2b56d79f56de7c4285b52fd3a5e287cac6546de75175e671f5f3ebcadc6ca9f8a2bcb1c94650962d21a45cda1e1a1208d7c482322ac758ec49fb099b3417249b68ce7691338aec21f722a509b5b1690e7224de27353b96a30b415982abe9f8545e7976f5904c4ac5753c5553e7fc3a3e91ac8e63fdb0901854d6e6cb4fb6be4d4d97369f975fbdc4cf635ee5ed0649dbd8453ed5ad4c405eefd7dd5982b84555611112e5fe51fd06b080f5ce3b59d4c4be83d20e63f3a14d9a536fcf5641242dc8df15648070a13b9281e8e8ec3414bee8354e2436085e8a5c1b20220905e9c6d74628e30f55a7015a520bde5b56a4f7c283b64fdc1b521ac2cb47b3e61c3055616244055ea479207ac2b1fc9dbf496844414c52cf568041a8dd96e4bcc721ae1d092b8edd5b7ec0220f0613635a9904cada1c35c2c310580b8e8ae4d4c4162c2c30417da002707a22a07dcda66efb6dea89d3a9ebcfaafedcdb2caafdffa12e9c19d5b481171b465d3f2faa7103cf8d6adcc0d3a8ccbf33307d5e54e306fe825a6d1275c949861effe719e3ecd49f92e5592c	2097
g:4:195688822857955185:0	\\x789cad93bf6e134110c617891eea88e27a50143bd88e2b92d0f00629f7e67667f7d6de3f979d3dc74965a868e8780140a95022d1f1083c084a5ec072918af5d9441114344827ad766e77e6f7ddf7ddb7a908ae3116b90dbaf422b43e61c439b8c6e20a31c610cb5a192f8dd7b4502a4407e991d231b40dbdbd9c543688294a5e9d97c6c19c930811ef8e7f30263d38940e8cc76df10d637a86511a91aa93a3da82d72d68d4e0e90c23fd715f373154169d1275088493bc9da1072ff06bf80d9d57075e2eea6d2196d449e0206544224e0d085cba492b35f2d97a48f0d8dbedefee59872ec4736e8d3369e72963cc8636356dda561ee78aa6dcbc0a73253abda7db2d77286af086dcfcf95a6437848afcb220146b941745d7848aeabcd8dc2d663d47a18d0239d5d01f0ce787d501a2ec89215607c3f1b837d8ef4335c0be5203391889ea408202e8eff75fe218716f248623218683e1fe688459de186c424ab46d57ba641c6ed8794b3becc9f1a18ef960f6edf2748ad810b798b2b95c00e1b20e679eafcdc9223b2c5ae46e105339ed162e2c10952a620326ae1e5888ddd877d74a346d9ec49488284dba7bb5606c228d52393fd9a4959246e7932576fabb2004433c21b8fc0189b2f34bb53181e96de17385beac2eeab20b0f5a8419cad87a621b8095a2247328cbfb1c1dbdd66760ed1ae42fa2ece07f219a3f4bb5a1223f3ea422d55844a3eb546c729b71c3edd5c79b4fef7f7eff7073f5e5f6d3f526fa642efe017f72740f8f29e610ad26adcf3f9ba11ae5f2c1b15ff3a0776f	935
g:5:560154337244340725:0	\\x789cad93bd8e133110c7178907a0be6a7bd0299bcb67c51d3448d0537a67edb1d7893ff63cde7c50059e81f22aa46b4020f100f43c08821788525c85b3092802898ac2b23cb6677ee3ffdf9fe7dcdb461b64c6abd271dfba880157601b833bc4107c286ba99dd04ed1464a1f2cc47b5205df36f4fa765619cfe72858b52eb5851523ee03de3df99a65c2814561413b3c069f65995a60109ac7eae5556dc0a916142a70b4c4407fdc574df095412ba4366696160b74e0387ef0bf90d36cc1894d7d0c8492ba06180811908851031cb776d60a856cb12fe11d16e7fdf39eb1687d5833a3ad8e670fb22c33be8d4d1b8f91fb29a22825affc4af2aedbebe39259e435384d76f570df625784f2b49913f23dcaa3bc4b4279b5ce0f77f34561c9b78123a31afac3d1ea72540c85184f6152f4e4a0e8e168321c0c06d3aa3f1917c0c7a3028690c654cab1186231463ee5122f26382df0623ce52622453aa62b6dd4160fecaca5b3ecc5f34b1510f6aadd5ecf111b62066392967120dcd67ee9d85e9ad46487459b940d422ce7ddc4b801a252066c4087dd8980d8957df349f2a64d9532c9030a1defd27b6533a1a54cee4922eda4d02a9d2cb1ebbfb381d7c422824d0f489474dfca8308993a06de55e8d2b1fce087ea55adbfdfbcfff6e5e6c7c7b79d99a010a175941d707692a248062d4f3ca59660cc1eeb2fbec79bffc35726acf240d3ff37cdd5d3df341843f2c86ed6baf49334d528b627d03f01376166a2	900
g:6:715706036012837762:0	\\x789cb593bd6e143110c717891eea88627b5094bbd56d2e5dc84b507afd31f6face1f1b8ff7ee427550d1d051a609280d2891e868e87990287981d3155478770f71a2a2c1b264edcc78e6379eff7e9d736f1b6d8018af2ac77deb22045851db18d80284e043554bed84760ad752fa60697c2455f06d836fae67cc783e0741d845a52d5d11e43ec0cfb31f59261cb5202cd50e066396965a40109a47f6ea656da8532d55a0a8c32504fcebbe6a826706ac6d9d48de487b8659b22ec051c7e18bffcd9e4e9bdceb7a670815f69d102a440044820de5b0b1b35628208bae9677303a1c1f1e190bd6870b62b4d5f1e0694234be8d4d1b7796c71d34a6e4ccaf24efdb3edf7d120bbca64ea35d3def7aed8b609e9c3902ef505ee47d12ccd9453edccd17238bbe0d1c08d6743c2957a7949d4cb92c60342dc663107c322aa6c79c4e4b312947051b97b43829cb23ce80495ec0113b9e14c54450ce0b594e38331130e22e5d65a3b630b093160fb22767a72a00ed9eeefa7c0ed0203110d38c09a7089bda2f1de966949aecb1709db2d110ab797f106e28622503345487edde24a12ffbf656f2a64d9532c903081d7bdf4c6829938cd290b6526895222be8fbeff5e0359208d4a607444c02d8c8610899da193e3270ab67b1d698a7ed7ccc630d79d0aa8ef92016f6baf60f371feeafdedd7d7b7f7ff3e9e1eab6d71b1d89d03acc06d0adc498b413aa3dd9a92535a603fe6fe429ec0fa5bebffc7cf7fd32b10e7ce37fe68318929eb6b3d6a5df4f630d62b317f60bc9747ec3	953
g:7:528781044022485979:0	\\x789c8d94cd8ee43410c77b11a7b971644eb9cd8c98492771773e56422ccb09c101892342697f941377c776d6e5f476731a5608de03694f4808de82c74162d4873de14e87dd16d2082245912b55e59feb5fe5df37dcea5e755077b659196e07e3c1c18eeabe83038073d6ad5aa98c50a6c17b29add3d43f918db3438faf5eaf5967f90644cdf62ba5e9ae466e1dbc99854718aa41e29809de999b2d38a1b8679f7ef658f4f33fa668a1a932f0ce7816db76d434036da0e9f7beb586fc2bbee99d651d68f0d6d36e1d565b30d470f8c5fe73e2f0d5d4881ffbf9806ece94994fa9d8dde7ecee6b76c77756e9de3a1fe11e2fc21b7b473930ca379dd2ca471f47c945a84874648d9439bac5d435db6fd2a7df3ebd88c233ed756d7b30d747b7dbe8cab1ab9bd80115d737b7d164831df0ab9b8b6d1ccf036ae3a89ea3ed06afac89fb7d3ba571faab913022719ac6198e72d55408078835f601ee41af07d1401d2a852118825b9c741ab475fb7aa4befc20a8d0d9c1f7839f2cef1f75c1500b6677928fdabe9896b506de52a350ef3e3ab28e9b60147e4608fcc8751b8d493062fbe8141b6d538d76701c6a6c69b6cc77cfe4322d25499384543ce7092f7291e54c1495205230e0095df24592b30488c82ac997207396a5b25ce452a449d679408f6fd395654ab89465090b52c80a6029f8a22415ad4a522e689925b4e224af3252951987a2a24b26d3a4644bce8ab09bf64ac3e9f0f58097b32fbf78d61c15094dfefac506a0c7ba031f26a1e614e1a1b52f4d7decc550a5f15cf8fde64c9e80469d3fb76c464bcd3b8ab8920e7aaadce1ac91613cceab5f25ef8700f061ac257720947ff3c9fd6cb6164aca3085a15b0f52a826f8eea2ac28450a852c65562545ca325ae42417a11e1913794e602cfd346f5661ed81eaa01e6218920779ea80cbd94ff7b36632feccc0acd877ed6a9cb5f614394f851b0c3e39c11e247a112e81d5d9e4352f69d78dd07fbde5cf7efb4ffe2a213c889a31a8ca25f0aa0052d0849234cbc99257e5897f9cf8c7e97ff8f3117afaffb19fbf07e3181fd68309179bc216c4c399e3df4332e734	1299
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.sessions (digest, username, started, course, subject, is_own) FROM stdin;
\.


--
-- Data for Name: settings; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.settings (name, value) FROM stdin;
published_problems	{"choose":"16ee59263d7573962b54ca2ca0f883f1a1e35dc7bb70b237acb5dd8fae8d6f5f","double":"5998127135018676ac193248230254558faa6222e5d48bcb2bb874248efedad4","fill":"c55e074f58c6ca2729030f6963ddfd3af9b5d80ecd461f606540744066d2949b","total":"938bc54a0e63f3649b1cac0742f24d03f8361003966a41459c55cdfb7896db99","triple":"5998127135018676ac193248230254558faa6222e5d48bcb2bb874248efedad4"}
ready_for	python3
sends_marks_from	/tmp/tmpolarh6hg/data/courses/first
\.


--
-- Data for Name: spare_drafts; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.spare_drafts (activity, username, problem, id, "position", language, source, kept) FROM stdin;
\.


--
-- Data for Name: tool_key; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.tool_key (id, private_key) FROM stdin;
\.


--
-- Data for Name: uploads; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.uploads (hand_in, files, full_size) FROM stdin;
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: course_first_a7937b; Owner: -
--

COPY course_first_a7937b.workers (id, seen, description) FROM stdin;
server	1798921359414	\\xa769636f6d70696c657273818267707974686f6e336d507974686f6e20332e31312e3266666f726d617401646a6f627301646e616d6562766d67706163655f75731915aa6773616e64626f78666367726f75706776657273696f6e65312e322e30
\.


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.accounts (username, hash, listed_hash) FROM stdin;
\.


--
-- Data for Name: announcements; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.announcements (id, section, note, author, made, is_withdrawn) FROM stdin;
\.


--
-- Data for Name: course; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.course (id, definition) FROM stdin;
second	\\xb46d6163636f756e74735f66696c65a2647061746878222f746d702f746d706f6c6172683668672f636f757273652f7365636f6e642e637376667368613235367840666530366335303132316336376663323365376663393435613738393830313635343637396630633762656530323264363736343034386661316562633666616a6163746976697469657381b566636c6f736573f667636f6e74657374f669646561646c696e6573806b6465736372697074696f6ea262656e60627a686065647261777380646578616df668666565646261636b006466696c65a2647061746878212f746d702f746d706f6c6172683668672f636f757273652f7765656b2e79616d6c667368613235367840326436663164333937353933616336383865666361306264613366636564383465363534343335346330376563303831653664646164343837353831656332366667726f757073f468686f6d65776f726bab6b61646a7573746d656e74738068656e636f64696e67606a657874656e73696f6e738065666c616773806968616e6465645f696e806568696e747302696c616e67756167657381a36a657874656e73696f6e7381632e707962696467707974686f6e33646e616d6568507974686f6e20336870726f626c656d7381a462696465746f74616c6872656a756467657300687265766973696f6e1b07569b8ed4eba3db6776657273696f6ea6676a756467696e67784032646265353964633736646637373034316163373137303465316633626538646365663939323362663462306333623036396334316462643165633934616539696d61785f73636f7265fa42c8000068736e617073686f74784035393134333333666236626137316165363531313637643165376261343262353635313931616136346363623737346233643761393261663839663332363936657465737473026d74696d655f6c696d69745f75731a004c4b40657469746c65a262656e65746f74616c627a686066736368656d65a76c626573745f617474656d7074f468646561646c696e65f66765646974696f6e016c6d61785f617474656d707473f66870726f626c656d7381a46c6d61785f617474656d707473f666706f696e7473fa42c800006770726f626c656d65746f74616c66727562726963f666727562726963806773636f72696e67036a73686f775f746573747301647a6f6e6563555443626964647765656b686d61785f73697a651a01400000656f70656e73f66c7265706c616365645f666f7280687265706c61636573606873656374696f6e73806873747564656e7473806474657874782770726f626c656d733a205b746f74616c5d0a6c616e6775616765733a205b707974686f6e335d0a657469746c65a262656e647765656b627a68606d756e6465727374616e64696e67f666776569676874fa3f800000676368696e657365f668656e636f64696e67606466696c65a2647061746878232f746d702f746d706f6c6172683668672f636f757273652f7365636f6e642e79616d6c6673686132353678403465393364663335316338656562653334333564616466373663383035353162303631393763316264366633623862306135326139656136366630653862643266666f726d61740166666f726d6572806e66726f6d5f706c6174666f726d7380626964667365636f6e64696c616e6775616765738167707974686f6e33696c6174655f64617973006c6c6f6e655f636f6e74657374f4646e616d65a262656e667365636f6e64627a68606670656f706c6580657069636b7380687072616374696365b566636c6f7365730067636f6e74657374f669646561646c696e6573806b6465736372697074696f6ea262656e60627a686065647261777380646578616df668666565646261636b016466696c65a264706174686066736861323536606667726f757073f468686f6d65776f726bab6b61646a7573746d656e74738068656e636f64696e67606a657874656e73696f6e738065666c616773806968616e6465645f696e806568696e747302696c616e677561676573806870726f626c656d738066736368656d65a76c626573745f617474656d7074f468646561646c696e65f66765646974696f6e016c6d61785f617474656d707473f66870726f626c656d738066727562726963806773636f72696e67036a73686f775f746573747301647a6f6e656355544362696469407072616374696365686d61785f73697a651a01400000656f70656e73f66c7265706c616365645f666f7280687265706c61636573606873656374696f6e73806873747564656e747380647465787460657469746c65a262656e685072616374696365627a6866e7bb83e4b9a06d756e6465727374616e64696e67f666776569676874fa3f8000006872656a756467657380767375626d697373696f6e735f7065725f6d696e757465183c6f747275737465645f70726f7869657380647a6f6e6563555443
\.


--
-- Data for Name: drafts; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.drafts (activity, username, problem, language, source, version, writer, edit) FROM stdin;
\.


--
-- Data for Name: enrolments; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.enrolments (person, "position", role, sections, is_listed, team) FROM stdin;
1	1	2		1	
2	2	0		1	
\.


--
-- Data for Name: exam_visits; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.exam_visits (id, activity, student, kind, address, session, author, made) FROM stdin;
\.


--
-- Data for Name: exceptions; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.exceptions (id, activity, student, kind, opens, due, note, author, made) FROM stdin;
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.files (sha256, part, bytes) FROM stdin;
1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2	0	\\x330a
06e9d52c1720fca412803e3b07c4b228ff113e303f4c7ab94665319d832bbfb7	0	\\x360a
eea8254c7500ba3de996aa8ad6af399183f04e17d4a8102fde539dbc93a90012	0	\\x3130300a
cae8934a441243980ca44aadcdf5e70da43aff4b901e7d53b6f17b479ec4986e	0	\\x353035300a
1bbde089363a33a50c84ef29ac1b2bf367eae9c5ffd7dd76ac554e801c56253c	0	\\x746f74616c203d20300a666f72206e756d62657220696e2072616e676528312c20696e7428696e707574282929202b2031293a0a20202020746f74616c202b3d206e756d6265720a7072696e7428746f74616c290a
5914333fb6ba71ae651167d1e7ba42b565191aa64ccb774b3d7a92af89f32696	0	\\xa36566696c6573858278492e2e2f74657374732f303665396435326331373230666361343132383033653362303763346232323866663131336533303366346337616239343636353331396438333262626662377840303665396435326331373230666361343132383033653362303763346232323866663131336533303366346337616239343636353331396438333262626662378278492e2e2f74657374732f313132316366636364353931336630613633666563343061366666643434656136346639646331333563363636333462613030316431306263663433303261327840313132316366636364353931336630613633666563343061366666643434656136346639646331333563363636333462613030316431306263663433303261328278492e2e2f74657374732f636165383933346134343132343339383063613434616164636466356537306461343361666634623930316537643533623666313762343739656334393836657840636165383933346134343132343339383063613434616164636466356537306461343361666634623930316537643533623666313762343739656334393836658278492e2e2f74657374732f65656138323534633735303062613364653939366161386164366166333939313833663034653137643461383130326664653533396462633933613930303132784065656138323534633735303062613364653939366161386164366166333939313833663034653137643461383130326664653533396462633933613930303132827470726f626c656d2f7265666572656e63652e707978403162626465303839333633613333613530633834656632396163316232626633363765616539633566666437646437366163353534653830316335363235336366666f726d6174026770726f626c656db76b6174746163686d656e74738066626f756e6473806a636f6d70617269736f6ea76d636f756e74735f737061636573f46e65786163745f696e746567657273f56c69676e6f7265735f63617365f4646b696e64007272656c61746976655f746f6c6572616e6365f66c74656c6c735f6c61796f7574f469746f6c6572616e6365fb3eb0c6f7a0b5ed8d6f6465636c617265735f67726f757073f466666f6c6465726870726f626c656d2f6c6772616465725f66696c6573806667726f75707382a566626f756e6473806a646570656e64735f6f6e80646e616d656673616d706c6566706f696e7473fa000000006773636f72696e6700a566626f756e6473806a646570656e64735f6f6e80646e616d65646d61696e66706f696e7473fa42c800006773636f72696e670162696465746f74616c6a696e7075745f66696c6560676c696272617279676c696272617279666c696d697473a573636f756e745f616464726573735f7370616365f4666d656d6f72791a10000000666f75747075741a04000000727363616c65735f62795f6c616e6775616765f56774696d655f75731a004c4b406c6d616e795f616e7377657273f46b6f75747075745f66696c6560677061636b616765f66870726f6772616d738182007470726f626c656d2f7265666572656e63652e70796870726f746f636f6ca669617267756d656e7473806a636f6e76656e74696f6e006a66756c6c5f73636f7265fa3f8000006670617373657301657363616c65006d74696d655f6c696d69745f75731a00989680697261775f6279746573f46a72656164795f6d616465f56a73746174656d656e7473806d746573745f656e636f64696e676065746573747382ac66616e7377657278492e2e2f74657374732f3036653964353263313732306663613431323830336533623037633462323238666631313365333033663463376162393436363533313964383332626266623771636865636b65725f617267756d656e7473f66a636f6d70617269736f6ef66567726f75700065696e70757478492e2e2f74657374732f313132316366636364353931336630613633666563343061366666643434656136346639646331333563363636333462613030316431306263663433303261326c6d656d6f72795f6c696d6974f6646e616d656873616d706c652f3166706f696e7473f666726563697065f66673616d706c65f46d74696d655f6c696d69745f7573f67376616c696461746f725f617267756d656e747380ac66616e7377657278492e2e2f74657374732f6361653839333461343431323433393830636134346161646364663565373064613433616666346239303165376435336236663137623437396563343938366571636865636b65725f617267756d656e7473f66a636f6d70617269736f6ef66567726f75700165696e70757478492e2e2f74657374732f656561383235346337353030626133646539393661613861643661663339393138336630346531376434613831303266646535333964626339336139303031326c6d656d6f72795f6c696d6974f6646e616d65613166706f696e7473f666726563697065f66673616d706c65f46d74696d655f6c696d69745f7573f67376616c696461746f725f617267756d656e747380657469746c65a262656e65746f74616c627a6860697772617070696e677380
\.


--
-- Data for Name: hand_ins; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.hand_ins (id, activity, student, problem, language, arrived, timing, digest, is_misread, nonce, admission, owner, entry) FROM stdin;
1	week	ann	total	python3	1798921356	0	45d69e962b9a43b20762bb35f46a82fb	0		1	2	0
\.


--
-- Data for Name: hand_marks; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.hand_marks (id, activity, student, problem, kind, criterion, points, note, author, made, program, out_of) FROM stdin;
\.


--
-- Data for Name: idle_workers; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.idle_workers (channel, worker, lane, languages, since) FROM stdin;
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.jobs (id, owner, priority, turn, queued, language, worker, lease, leased_until, finished, request, result, attempts, snapshot, stage) FROM stdin;
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.journal (activity, "position", event) FROM stdin;
\.


--
-- Data for Name: judge_schema; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.judge_schema (version) FROM stdin;
1
3
4
\.


--
-- Data for Name: judgements; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.judgements (hand_in, revision, verdict, share, is_doubtful, parts, owner) FROM stdin;
1	528781044022485979	WA	0	0	0 0	2
\.


--
-- Data for Name: last_seen; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.last_seen (username, seen) FROM stdin;
ann	1798921356
head	1798921362
\.


--
-- Data for Name: last_trials; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.last_trials (username, activity, problem) FROM stdin;
\.


--
-- Data for Name: listings; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.listings (username, course, is_first) FROM stdin;
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.outbox (column_url, subject, points, out_of, submitted, state, failure) FROM stdin;
\.


--
-- Data for Name: owners; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.owners (id, person) FROM stdin;
1	1
2	2
\.


--
-- Data for Name: people; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.people (id, username, name) FROM stdin;
1	head	Example Head
2	ann	Ann Example
\.


--
-- Data for Name: platform_accounts; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.platform_accounts (platform, subject, username, is_proved) FROM stdin;
\.


--
-- Data for Name: platform_classes; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.platform_classes (id, platform, deployment, context, title, members_url, columns_url) FROM stdin;
\.


--
-- Data for Name: platform_columns; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.platform_columns (url, class, activity) FROM stdin;
\.


--
-- Data for Name: platform_members; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.platform_members (class, subject, name, id_number, login, role, username, has_left, was_parted) FROM stdin;
\.


--
-- Data for Name: platforms; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.platforms (id, issuer, client_id, name, login_url, token_url, keys_url, token_audience, private_key) FROM stdin;
\.


--
-- Data for Name: programs; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.programs (hand_in, files, full_size) FROM stdin;
1	\\xa368656e636f64696e67606566696c657381826b736f6c7574696f6e2e7079687072696e7428362966666f726d617401	0
\.


--
-- Data for Name: releases; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.releases (id, activity, is_released, author, made) FROM stdin;
\.


--
-- Data for Name: remarks; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.remarks (id, activity, student, problem, kind, hand_in, line, subject, note, author, made) FROM stdin;
\.


--
-- Data for Name: results; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.results (job, record, full_size) FROM stdin;
g:1:528781044022485979:0	\\x789c8d54bb8fdc4418df93a8aea3e4aad10ae9eec4ddae1febc79c84c8852a0a0512458410f2cee31bdbbbf68c3333be78a9924850a5a0a0a24022281551243a14a5a2e2ef4044d0a5396d918ab177ef58215e96fc98cfdfe3f7fdbec70f4ba6eaa6ac20ab543e974cb5d282868ed44d056b00ad959e17a294bc94b9b92f84d235b17b22d7aa6dccc3270b5a29b6049ed1d5bcac499719a634bc1eb98b4b5283308327f8539c5f80e625b3f4fcfd7fb2bef9f3d69ad7a4947f677be7bca888cc5b9243deac6ca164f817fbbcd18a5650835596540b77ba00492483efd555c6ee5d13c9bf68a6add1535acae9d6153dbd454f3fa2a7ac5365dd286d9159997d774fac260c2861cbaaac4b8bde45debe6304f55851297bb509d1f9c527fed9a767fbc85ddb5847aa0179d4ab9da0434d0f8f271a083f3a3e415b1974c00e8ff72f2693a9839a6b524f8daa5a5b2a396956c5d68dae3f1c10a270e2fb93c00ce5ca08e71a8cc94ce3c05dd68b96e79039a68c3306a736f1aa1a6aa557d980fae04dc764a55adbb4762b79a3e7d6382ea8ea041b6a7b777bcc6a600591a5a9bb777aac431083dc4f6480f5b84ed0e0c420ba421b5b74e1d746b59a41660a124471776316f118038e038ac92ca48197b84f1a46621693341014c79851c6316318072cc16c8679eac70123611ce028ac2c186baedda5a91f3221d2146661223040c4d92c0d31c16998ce9c478f6016c63808711a30483089a8f0bd94468c26c0bcda96356c92cf5a7330fae0f68dbcaf886bf2277797008dc92ab06e1232460c5c16ea9eccfa5e742c0d799907cb9df2386844db5dc9729064ac22c6cc858686947abdd3c830a4f3f099604deb00bc35590aa68197f6f57bf747a3052f857053e8ba752d78993bdd0e0549ca7d48442a02ec253e0d48128731777c0494c7710803f5db7953a5c92c90da55cf1837249762d30107a3cfbf1ce55be1630a724e3f2be6c3ac151bcba9cf752bcdde06ec5a18cbdd1298ef4c6d7e8f54d500fa976bfca71f5fe1efb3dbc1ff5810665b527d2728b84981f94294daf47d27610ffaa77940e202ba069805fe6f6a3cf222ef9a0eec850c846b22c069040c271026c423a11fc461c470baa1635820ff9b8c0ef591907f86aef0a0711f747c827265d1381e3bb6bab77f7bfa14f9e8f76f1fbd7af1f5cbe75ffdfae3f38dd6ab178f5e3efba63fc6e38152f21f5cde39bfe6f2f4271876cb7ad14ab76d4b5300bfdc51fc032ef1201e	1448
e:ann:g:1:528781044022485979:0	\\x789c7d924f6fd33018c6bb6b3f04b2720289a1569a724008894fc1b173ecd789dbc4b6ec376be0d422fe0831b86c974d80c41085c334711ca582ef3235ac9c76293d70c2c9ba8a09311f2c5b79f4bcbf3c8f478ae95c2158286866521809ca30a769143613280c3004cedaad662295006b81ff02a94c8ed1465376731e43060a4782f92f127f37fcea7229bc14148383a5d97b1181d01636bb425a879d542a58836a77431aaee65c258bda2d2d5d0781669d0c9ca331cce3e5e12002555cab74a47d9b5cb891a0dd0a6e92582309c2207a9814c1e9e1216993d9bbedb3c97e39de9d1e8f2bcdd964bb3c7a5b5dc2001cf3008b780b2c970ca3fbf7e4164d25a7de709e08a9b854b11b8e38d31c1263a5c2ebe10d2e640a9b3c960e6b960d4c80e81c7d4ea4fe154f018ef4ad5631918af4138a0413e9480d5ddbb88a707df66da77c369e7e7d35fbbe373d1e78d41fcf77ca979f4ff71f974f9f94475fcac9a0fcf8c26b7eeeeef19ee7496bd7f5f369bc8eec522ee1552cfdc417f50fc9455effa5212783d7e1c9e00df99b46f8ea328a6b5c41810b61c1506917809632f8c0588e73735e6b3dbae3104c63f59662a773cb7ccf8f7a4ea7394aad6e9907ab80a152bbe127e0603069d4795f128a5cb1ea9cdcc934cf53b8bb4ca23600ee5f33b7407923763d690cf086afd54a1aa5e0067f000cbb50b2	771
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.sessions (digest, username, started, course, subject, is_own) FROM stdin;
\.


--
-- Data for Name: settings; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.settings (name, value) FROM stdin;
published_problems	{"total":"938bc54a0e63f3649b1cac0742f24d03f8361003966a41459c55cdfb7896db99"}
ready_for	python3
\.


--
-- Data for Name: spare_drafts; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.spare_drafts (activity, username, problem, id, "position", language, source, kept) FROM stdin;
\.


--
-- Data for Name: tool_key; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.tool_key (id, private_key) FROM stdin;
\.


--
-- Data for Name: uploads; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.uploads (hand_in, files, full_size) FROM stdin;
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: course_second_16367a; Owner: -
--

COPY course_second_16367a.workers (id, seen, description) FROM stdin;
server	1798921359423	\\xa769636f6d70696c657273818267707974686f6e336d507974686f6e20332e31312e3266666f726d617401646a6f627301646e616d6562766d67706163655f75731915aa6773616e64626f78666367726f75706776657273696f6e65312e322e30
\.


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.accounts (username, hash, listed_hash) FROM stdin;
ann	$argon2id$v=19$m=19456,t=2,p=1$lLDncPvOnBNGJ1cSdt591Q$3xZiKIQftCmc89r3mEhbcuONsnGETk9q2vUu9T8h3SQ	$argon2id$v=19$m=19456,t=2,p=1$lLDncPvOnBNGJ1cSdt591Q$3xZiKIQftCmc89r3mEhbcuONsnGETk9q2vUu9T8h3SQ
bob	$argon2id$v=19$m=19456,t=2,p=1$iwxWuQNoR//rkQSkPZuqWw$t+yPTrGKXXYRENGsJp/GhGWlT/kIp8ikpSUqxsw1X/Q	$argon2id$v=19$m=19456,t=2,p=1$iwxWuQNoR//rkQSkPZuqWw$t+yPTrGKXXYRENGsJp/GhGWlT/kIp8ikpSUqxsw1X/Q
cui	$argon2id$v=19$m=19456,t=2,p=1$F6icPj8DMpqmB4qua2OA4Q$H4KctplyHC3NrySpMtYFhkWePfPwCCDLvJXp+N2gIs0	$argon2id$v=19$m=19456,t=2,p=1$F6icPj8DMpqmB4qua2OA4Q$H4KctplyHC3NrySpMtYFhkWePfPwCCDLvJXp+N2gIs0
teacher	$argon2id$v=19$m=19456,t=2,p=1$PJqxwTZ8/y3r/OhFONsAPQ$4WPrVlv0xDmmzfnyAe/sxM75i1CSJYIeS2pRqpbpcBQ	$argon2id$v=19$m=19456,t=2,p=1$PJqxwTZ8/y3r/OhFONsAPQ$4WPrVlv0xDmmzfnyAe/sxM75i1CSJYIeS2pRqpbpcBQ
head	$argon2id$v=19$m=19456,t=2,p=1$k10dGLwSsJ0Tgmy1fpNeTg$O+Iww/zK79Z5uf1t+oO+Q0HyyNdJBqYVJ+E3psbhWlU	$argon2id$v=19$m=19456,t=2,p=1$k10dGLwSsJ0Tgmy1fpNeTg$O+Iww/zK79Z5uf1t+oO+Q0HyyNdJBqYVJ+E3psbhWlU
u4039c2f13703		
\.


--
-- Data for Name: announcements; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.announcements (id, section, note, author, made, is_withdrawn) FROM stdin;
\.


--
-- Data for Name: course; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.course (id, definition) FROM stdin;
\.


--
-- Data for Name: drafts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.drafts (activity, username, problem, language, source, version, writer, edit) FROM stdin;
\.


--
-- Data for Name: enrolments; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.enrolments (person, "position", role, sections, is_listed, team) FROM stdin;
\.


--
-- Data for Name: exam_visits; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.exam_visits (id, activity, student, kind, address, session, author, made) FROM stdin;
\.


--
-- Data for Name: exceptions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.exceptions (id, activity, student, kind, opens, due, note, author, made) FROM stdin;
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.files (sha256, part, bytes) FROM stdin;
\.


--
-- Data for Name: hand_ins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.hand_ins (id, activity, student, problem, language, arrived, timing, digest, is_misread, nonce, admission, owner, entry) FROM stdin;
\.


--
-- Data for Name: hand_marks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.hand_marks (id, activity, student, problem, kind, criterion, points, note, author, made, program, out_of) FROM stdin;
\.


--
-- Data for Name: idle_workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.idle_workers (channel, worker, lane, languages, since) FROM stdin;
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (id, owner, priority, turn, queued, language, worker, lease, leased_until, finished, request, result, attempts, snapshot, stage) FROM stdin;
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.journal (activity, "position", event) FROM stdin;
\.


--
-- Data for Name: judge_schema; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.judge_schema (version) FROM stdin;
1
3
4
\.


--
-- Data for Name: judgements; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.judgements (hand_in, revision, verdict, share, is_doubtful, parts, owner) FROM stdin;
\.


--
-- Data for Name: last_seen; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.last_seen (username, seen) FROM stdin;
\.


--
-- Data for Name: last_trials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.last_trials (username, activity, problem) FROM stdin;
\.


--
-- Data for Name: listings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.listings (username, course, is_first) FROM stdin;
ann	first	1
bob	first	1
cui	first	1
teacher	first	1
head	second	1
ann	second	0
u4039c2f13703	first	1
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.outbox (column_url, subject, points, out_of, submitted, state, failure) FROM stdin;
\.


--
-- Data for Name: owners; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.owners (id, person) FROM stdin;
\.


--
-- Data for Name: people; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.people (id, username, name) FROM stdin;
\.


--
-- Data for Name: platform_accounts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.platform_accounts (platform, subject, username, is_proved) FROM stdin;
e646e8894bce8569	t	teacher	1
e646e8894bce8569	s	u4039c2f13703	0
\.


--
-- Data for Name: platform_classes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.platform_classes (id, platform, deployment, context, title, members_url, columns_url) FROM stdin;
\.


--
-- Data for Name: platform_columns; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.platform_columns (url, class, activity) FROM stdin;
\.


--
-- Data for Name: platform_members; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.platform_members (class, subject, name, id_number, login, role, username, has_left, was_parted) FROM stdin;
\.


--
-- Data for Name: platforms; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.platforms (id, issuer, client_id, name, login_url, token_url, keys_url, token_audience, private_key) FROM stdin;
e646e8894bce8569	https://platform.example	judge	Example platform	http://127.0.0.1:36601/login	http://127.0.0.1:36601/token	http://127.0.0.1:36601/keys		
\.


--
-- Data for Name: programs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.programs (hand_in, files, full_size) FROM stdin;
\.


--
-- Data for Name: releases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.releases (id, activity, is_released, author, made) FROM stdin;
\.


--
-- Data for Name: remarks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.remarks (id, activity, student, problem, kind, hand_in, line, subject, note, author, made) FROM stdin;
\.


--
-- Data for Name: results; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.results (job, record, full_size) FROM stdin;
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sessions (digest, username, started, course, subject, is_own) FROM stdin;
e61dd47aaab22f05794779b5ae97eca50029ac7c17a9d017d8d6ddefade21589	teacher	1798921356			1
9ea45cccc2e3088b85e0b467f70e628d41fb00ef615a334f650eed9f64e825d5	head	1798921356			1
633250e80f909887577553a80bcf1d199e71186b73f2b361353b991832c42301	ann	1798921356			1
ef48ad5459a68883595ce2f9144a0bb5ab1d3ef0759e4bb1af09a06ad67cf7ee	bob	1798921356			1
32173b39fe9993770122fb885463611b7d9977282e34b209366028dfe4b6330f	head	1798921358			1
5a0eb4a712824207e56c963351e0326d1476004e25bf412a0f370c6043a334cf	u4039c2f13703	1798921358	first	e646e8894bce8569 s	1
\.


--
-- Data for Name: settings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settings (name, value) FROM stdin;
site_id	site-725a8af5
course_of first.yaml	first
course_of second.yaml	second
accounts_stamp first	65024 11001897 168 1798921355.533436414first.csv
accounts_stamp second	65024 11001967 85 1798921355.534231262second.csv
courses	first second
first_served	1798921356
\.


--
-- Data for Name: spare_drafts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.spare_drafts (activity, username, problem, id, "position", language, source, kept) FROM stdin;
\.


--
-- Data for Name: tool_key; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tool_key (id, private_key) FROM stdin;
\.


--
-- Data for Name: uploads; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.uploads (hand_in, files, full_size) FROM stdin;
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workers (id, seen, description) FROM stdin;
\.


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (username);


--
-- Name: journal activity_journal_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.journal
    ADD CONSTRAINT activity_journal_pkey PRIMARY KEY (activity, "position");


--
-- Name: announcements announcements_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.announcements
    ADD CONSTRAINT announcements_pkey PRIMARY KEY (id);


--
-- Name: course course_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.course
    ADD CONSTRAINT course_pkey PRIMARY KEY (id);


--
-- Name: drafts drafts_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY (activity, username, problem);


--
-- Name: enrolments enrolments_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.enrolments
    ADD CONSTRAINT enrolments_pkey PRIMARY KEY (person);


--
-- Name: exam_visits exam_visits_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.exam_visits
    ADD CONSTRAINT exam_visits_pkey PRIMARY KEY (id);


--
-- Name: exceptions exceptions_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.exceptions
    ADD CONSTRAINT exceptions_pkey PRIMARY KEY (id);


--
-- Name: files files_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (sha256, part);


--
-- Name: hand_ins hand_ins_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.hand_ins
    ADD CONSTRAINT hand_ins_pkey PRIMARY KEY (id);


--
-- Name: hand_marks hand_marks_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.hand_marks
    ADD CONSTRAINT hand_marks_pkey PRIMARY KEY (id);


--
-- Name: idle_workers idle_workers_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.idle_workers
    ADD CONSTRAINT idle_workers_pkey PRIMARY KEY (channel);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: judge_schema judge_schema_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.judge_schema
    ADD CONSTRAINT judge_schema_pkey PRIMARY KEY (version);


--
-- Name: judgements judgements_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.judgements
    ADD CONSTRAINT judgements_pkey PRIMARY KEY (hand_in, revision);


--
-- Name: last_seen last_seen_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.last_seen
    ADD CONSTRAINT last_seen_pkey PRIMARY KEY (username);


--
-- Name: last_trials last_trials_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.last_trials
    ADD CONSTRAINT last_trials_pkey PRIMARY KEY (username);


--
-- Name: listings listings_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (username, course);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (column_url, subject);


--
-- Name: owners owners_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id, person);


--
-- Name: people people_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);


--
-- Name: people people_username_key; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.people
    ADD CONSTRAINT people_username_key UNIQUE (username);


--
-- Name: platform_accounts platform_accounts_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.platform_accounts
    ADD CONSTRAINT platform_accounts_pkey PRIMARY KEY (platform, subject);


--
-- Name: platform_classes platform_classes_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.platform_classes
    ADD CONSTRAINT platform_classes_pkey PRIMARY KEY (id);


--
-- Name: platform_columns platform_columns_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.platform_columns
    ADD CONSTRAINT platform_columns_pkey PRIMARY KEY (url);


--
-- Name: platform_members platform_members_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.platform_members
    ADD CONSTRAINT platform_members_pkey PRIMARY KEY (class, subject);


--
-- Name: platforms platforms_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.platforms
    ADD CONSTRAINT platforms_pkey PRIMARY KEY (id);


--
-- Name: programs programs_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.programs
    ADD CONSTRAINT programs_pkey PRIMARY KEY (hand_in);


--
-- Name: releases releases_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.releases
    ADD CONSTRAINT releases_pkey PRIMARY KEY (id);


--
-- Name: remarks remarks_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.remarks
    ADD CONSTRAINT remarks_pkey PRIMARY KEY (id);


--
-- Name: results results_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (job);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);


--
-- Name: settings settings_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);


--
-- Name: spare_drafts spare_drafts_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.spare_drafts
    ADD CONSTRAINT spare_drafts_pkey PRIMARY KEY (activity, username, problem, id);


--
-- Name: tool_key tool_key_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.tool_key
    ADD CONSTRAINT tool_key_pkey PRIMARY KEY (id);


--
-- Name: uploads uploads_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (hand_in);


--
-- Name: workers workers_pkey; Type: CONSTRAINT; Schema: course_first_a7937b; Owner: -
--

ALTER TABLE ONLY course_first_a7937b.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (username);


--
-- Name: journal activity_journal_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.journal
    ADD CONSTRAINT activity_journal_pkey PRIMARY KEY (activity, "position");


--
-- Name: announcements announcements_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.announcements
    ADD CONSTRAINT announcements_pkey PRIMARY KEY (id);


--
-- Name: course course_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.course
    ADD CONSTRAINT course_pkey PRIMARY KEY (id);


--
-- Name: drafts drafts_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY (activity, username, problem);


--
-- Name: enrolments enrolments_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.enrolments
    ADD CONSTRAINT enrolments_pkey PRIMARY KEY (person);


--
-- Name: exam_visits exam_visits_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.exam_visits
    ADD CONSTRAINT exam_visits_pkey PRIMARY KEY (id);


--
-- Name: exceptions exceptions_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.exceptions
    ADD CONSTRAINT exceptions_pkey PRIMARY KEY (id);


--
-- Name: files files_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (sha256, part);


--
-- Name: hand_ins hand_ins_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.hand_ins
    ADD CONSTRAINT hand_ins_pkey PRIMARY KEY (id);


--
-- Name: hand_marks hand_marks_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.hand_marks
    ADD CONSTRAINT hand_marks_pkey PRIMARY KEY (id);


--
-- Name: idle_workers idle_workers_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.idle_workers
    ADD CONSTRAINT idle_workers_pkey PRIMARY KEY (channel);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: judge_schema judge_schema_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.judge_schema
    ADD CONSTRAINT judge_schema_pkey PRIMARY KEY (version);


--
-- Name: judgements judgements_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.judgements
    ADD CONSTRAINT judgements_pkey PRIMARY KEY (hand_in, revision);


--
-- Name: last_seen last_seen_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.last_seen
    ADD CONSTRAINT last_seen_pkey PRIMARY KEY (username);


--
-- Name: last_trials last_trials_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.last_trials
    ADD CONSTRAINT last_trials_pkey PRIMARY KEY (username);


--
-- Name: listings listings_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (username, course);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (column_url, subject);


--
-- Name: owners owners_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id, person);


--
-- Name: people people_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);


--
-- Name: people people_username_key; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.people
    ADD CONSTRAINT people_username_key UNIQUE (username);


--
-- Name: platform_accounts platform_accounts_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.platform_accounts
    ADD CONSTRAINT platform_accounts_pkey PRIMARY KEY (platform, subject);


--
-- Name: platform_classes platform_classes_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.platform_classes
    ADD CONSTRAINT platform_classes_pkey PRIMARY KEY (id);


--
-- Name: platform_columns platform_columns_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.platform_columns
    ADD CONSTRAINT platform_columns_pkey PRIMARY KEY (url);


--
-- Name: platform_members platform_members_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.platform_members
    ADD CONSTRAINT platform_members_pkey PRIMARY KEY (class, subject);


--
-- Name: platforms platforms_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.platforms
    ADD CONSTRAINT platforms_pkey PRIMARY KEY (id);


--
-- Name: programs programs_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.programs
    ADD CONSTRAINT programs_pkey PRIMARY KEY (hand_in);


--
-- Name: releases releases_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.releases
    ADD CONSTRAINT releases_pkey PRIMARY KEY (id);


--
-- Name: remarks remarks_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.remarks
    ADD CONSTRAINT remarks_pkey PRIMARY KEY (id);


--
-- Name: results results_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (job);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);


--
-- Name: settings settings_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);


--
-- Name: spare_drafts spare_drafts_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.spare_drafts
    ADD CONSTRAINT spare_drafts_pkey PRIMARY KEY (activity, username, problem, id);


--
-- Name: tool_key tool_key_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.tool_key
    ADD CONSTRAINT tool_key_pkey PRIMARY KEY (id);


--
-- Name: uploads uploads_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (hand_in);


--
-- Name: workers workers_pkey; Type: CONSTRAINT; Schema: course_second_16367a; Owner: -
--

ALTER TABLE ONLY course_second_16367a.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (username);


--
-- Name: journal activity_journal_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.journal
    ADD CONSTRAINT activity_journal_pkey PRIMARY KEY (activity, "position");


--
-- Name: announcements announcements_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.announcements
    ADD CONSTRAINT announcements_pkey PRIMARY KEY (id);


--
-- Name: course course_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.course
    ADD CONSTRAINT course_pkey PRIMARY KEY (id);


--
-- Name: drafts drafts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY (activity, username, problem);


--
-- Name: enrolments enrolments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.enrolments
    ADD CONSTRAINT enrolments_pkey PRIMARY KEY (person);


--
-- Name: exam_visits exam_visits_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.exam_visits
    ADD CONSTRAINT exam_visits_pkey PRIMARY KEY (id);


--
-- Name: exceptions exceptions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.exceptions
    ADD CONSTRAINT exceptions_pkey PRIMARY KEY (id);


--
-- Name: files files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (sha256, part);


--
-- Name: hand_ins hand_ins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hand_ins
    ADD CONSTRAINT hand_ins_pkey PRIMARY KEY (id);


--
-- Name: hand_marks hand_marks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hand_marks
    ADD CONSTRAINT hand_marks_pkey PRIMARY KEY (id);


--
-- Name: idle_workers idle_workers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.idle_workers
    ADD CONSTRAINT idle_workers_pkey PRIMARY KEY (channel);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: judge_schema judge_schema_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.judge_schema
    ADD CONSTRAINT judge_schema_pkey PRIMARY KEY (version);


--
-- Name: judgements judgements_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.judgements
    ADD CONSTRAINT judgements_pkey PRIMARY KEY (hand_in, revision);


--
-- Name: last_seen last_seen_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.last_seen
    ADD CONSTRAINT last_seen_pkey PRIMARY KEY (username);


--
-- Name: last_trials last_trials_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.last_trials
    ADD CONSTRAINT last_trials_pkey PRIMARY KEY (username);


--
-- Name: listings listings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (username, course);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (column_url, subject);


--
-- Name: owners owners_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id, person);


--
-- Name: people people_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);


--
-- Name: people people_username_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_username_key UNIQUE (username);


--
-- Name: platform_accounts platform_accounts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.platform_accounts
    ADD CONSTRAINT platform_accounts_pkey PRIMARY KEY (platform, subject);


--
-- Name: platform_classes platform_classes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.platform_classes
    ADD CONSTRAINT platform_classes_pkey PRIMARY KEY (id);


--
-- Name: platform_columns platform_columns_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.platform_columns
    ADD CONSTRAINT platform_columns_pkey PRIMARY KEY (url);


--
-- Name: platform_members platform_members_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.platform_members
    ADD CONSTRAINT platform_members_pkey PRIMARY KEY (class, subject);


--
-- Name: platforms platforms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.platforms
    ADD CONSTRAINT platforms_pkey PRIMARY KEY (id);


--
-- Name: programs programs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.programs
    ADD CONSTRAINT programs_pkey PRIMARY KEY (hand_in);


--
-- Name: releases releases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.releases
    ADD CONSTRAINT releases_pkey PRIMARY KEY (id);


--
-- Name: remarks remarks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.remarks
    ADD CONSTRAINT remarks_pkey PRIMARY KEY (id);


--
-- Name: results results_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (job);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);


--
-- Name: settings settings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);


--
-- Name: spare_drafts spare_drafts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.spare_drafts
    ADD CONSTRAINT spare_drafts_pkey PRIMARY KEY (activity, username, problem, id);


--
-- Name: tool_key tool_key_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tool_key
    ADD CONSTRAINT tool_key_pkey PRIMARY KEY (id);


--
-- Name: uploads uploads_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (hand_in);


--
-- Name: workers workers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);


--
-- Name: exam_visits_by_activity; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX exam_visits_by_activity ON course_first_a7937b.exam_visits USING btree (activity, id);


--
-- Name: exceptions_by_student; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX exceptions_by_student ON course_first_a7937b.exceptions USING btree (student, id);


--
-- Name: hand_ins_by_entry; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE UNIQUE INDEX hand_ins_by_entry ON course_first_a7937b.hand_ins USING btree (activity, entry) WHERE (entry > 0);


--
-- Name: hand_ins_by_owner; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX hand_ins_by_owner ON course_first_a7937b.hand_ins USING btree (owner, activity, arrived, id, student, problem, language, timing, digest, is_misread, admission, entry);


--
-- Name: hand_ins_by_problem; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX hand_ins_by_problem ON course_first_a7937b.hand_ins USING btree (activity, problem, id);


--
-- Name: hand_marks_by_student; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX hand_marks_by_student ON course_first_a7937b.hand_marks USING btree (student, id);


--
-- Name: jobs_by_owner; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX jobs_by_owner ON course_first_a7937b.jobs USING btree (owner, finished, priority, stage, turn);


--
-- Name: jobs_in_order; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX jobs_in_order ON course_first_a7937b.jobs USING btree (finished, priority, stage, turn, queued);


--
-- Name: judgements_by_owner; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX judgements_by_owner ON course_first_a7937b.judgements USING btree (owner, hand_in, revision, verdict, share, is_doubtful, parts);


--
-- Name: owners_by_person; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX owners_by_person ON course_first_a7937b.owners USING btree (person, id);


--
-- Name: remarks_by_hand_in; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX remarks_by_hand_in ON course_first_a7937b.remarks USING btree (hand_in);


--
-- Name: remarks_by_kind; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX remarks_by_kind ON course_first_a7937b.remarks USING btree (kind, id);


--
-- Name: remarks_by_student; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX remarks_by_student ON course_first_a7937b.remarks USING btree (student, id);


--
-- Name: remarks_by_subject; Type: INDEX; Schema: course_first_a7937b; Owner: -
--

CREATE INDEX remarks_by_subject ON course_first_a7937b.remarks USING btree (subject);


--
-- Name: exam_visits_by_activity; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX exam_visits_by_activity ON course_second_16367a.exam_visits USING btree (activity, id);


--
-- Name: exceptions_by_student; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX exceptions_by_student ON course_second_16367a.exceptions USING btree (student, id);


--
-- Name: hand_ins_by_entry; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE UNIQUE INDEX hand_ins_by_entry ON course_second_16367a.hand_ins USING btree (activity, entry) WHERE (entry > 0);


--
-- Name: hand_ins_by_owner; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX hand_ins_by_owner ON course_second_16367a.hand_ins USING btree (owner, activity, arrived, id, student, problem, language, timing, digest, is_misread, admission, entry);


--
-- Name: hand_ins_by_problem; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX hand_ins_by_problem ON course_second_16367a.hand_ins USING btree (activity, problem, id);


--
-- Name: hand_marks_by_student; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX hand_marks_by_student ON course_second_16367a.hand_marks USING btree (student, id);


--
-- Name: jobs_by_owner; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX jobs_by_owner ON course_second_16367a.jobs USING btree (owner, finished, priority, stage, turn);


--
-- Name: jobs_in_order; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX jobs_in_order ON course_second_16367a.jobs USING btree (finished, priority, stage, turn, queued);


--
-- Name: judgements_by_owner; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX judgements_by_owner ON course_second_16367a.judgements USING btree (owner, hand_in, revision, verdict, share, is_doubtful, parts);


--
-- Name: owners_by_person; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX owners_by_person ON course_second_16367a.owners USING btree (person, id);


--
-- Name: remarks_by_hand_in; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX remarks_by_hand_in ON course_second_16367a.remarks USING btree (hand_in);


--
-- Name: remarks_by_kind; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX remarks_by_kind ON course_second_16367a.remarks USING btree (kind, id);


--
-- Name: remarks_by_student; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX remarks_by_student ON course_second_16367a.remarks USING btree (student, id);


--
-- Name: remarks_by_subject; Type: INDEX; Schema: course_second_16367a; Owner: -
--

CREATE INDEX remarks_by_subject ON course_second_16367a.remarks USING btree (subject);


--
-- Name: exam_visits_by_activity; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX exam_visits_by_activity ON public.exam_visits USING btree (activity, id);


--
-- Name: exceptions_by_student; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX exceptions_by_student ON public.exceptions USING btree (student, id);


--
-- Name: hand_ins_by_entry; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX hand_ins_by_entry ON public.hand_ins USING btree (activity, entry) WHERE (entry > 0);


--
-- Name: hand_ins_by_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX hand_ins_by_owner ON public.hand_ins USING btree (owner, activity, arrived, id, student, problem, language, timing, digest, is_misread, admission, entry);


--
-- Name: hand_ins_by_problem; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX hand_ins_by_problem ON public.hand_ins USING btree (activity, problem, id);


--
-- Name: hand_marks_by_student; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX hand_marks_by_student ON public.hand_marks USING btree (student, id);


--
-- Name: jobs_by_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_by_owner ON public.jobs USING btree (owner, finished, priority, stage, turn);


--
-- Name: jobs_in_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_in_order ON public.jobs USING btree (finished, priority, stage, turn, queued);


--
-- Name: judgements_by_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX judgements_by_owner ON public.judgements USING btree (owner, hand_in, revision, verdict, share, is_doubtful, parts);


--
-- Name: owners_by_person; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX owners_by_person ON public.owners USING btree (person, id);


--
-- Name: remarks_by_hand_in; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX remarks_by_hand_in ON public.remarks USING btree (hand_in);


--
-- Name: remarks_by_kind; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX remarks_by_kind ON public.remarks USING btree (kind, id);


--
-- Name: remarks_by_student; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX remarks_by_student ON public.remarks USING btree (student, id);


--
-- Name: remarks_by_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX remarks_by_subject ON public.remarks USING btree (subject);


--
-- PostgreSQL database dump complete
--


